-- The aggregates of TPC-H query 1, by customer nation and supplier name. MySQL runs this after source.sql, and Spark
-- after star.sql. Sums are exact in both, and both round an average to six places, a half away from zero.
SELECT nation, supplier,
    SUM(quantity) AS sum_qty,
    SUM(extendedprice) AS sum_base_price,
    SUM(extendedprice * (1 - discount)) AS sum_disc_price,
    SUM(extendedprice * (1 - discount) * (1 + tax)) AS sum_charge,
    AVG(quantity) AS avg_qty,
    AVG(extendedprice) AS avg_price,
    AVG(discount) AS avg_disc,
    COUNT(*) AS count_order
FROM sales
WHERE shipdate <= DATE '1998-12-01' - INTERVAL '90' DAY
GROUP BY nation, supplier
ORDER BY nation, supplier
