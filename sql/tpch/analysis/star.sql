-- What query.sql reads, from either star in Spark. The minimal star's nation_name is presented as nationname, and since
-- that star has no dim_date, the ship date comes from its key.
WITH sales AS (
    SELECT dim_customer.nationname AS nation, dim_supplier.name AS supplier,
        MAKE_DATE(shipdatekey DIV 10000, shipdatekey DIV 100 % 100, shipdatekey % 100) AS shipdate,
        quantity, extendedprice, discount, tax
    FROM fact_lineorder
        JOIN dim_customer USING (custkey)
        JOIN dim_supplier USING (suppkey)
    WHERE dim_customer.nationname IS NOT NULL)
