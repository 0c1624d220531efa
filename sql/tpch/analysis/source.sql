-- What query.sql reads, from MySQL's source tables. It shares nothing with extract.sql, so a fault there shows.
WITH sales AS (
    -- MySQL's default collation would put names that differ in case or accents into one group.
    SELECT CONVERT(n_name USING utf8mb4) COLLATE utf8mb4_0900_bin AS nation,
        CONVERT(s_name USING utf8mb4) COLLATE utf8mb4_0900_bin AS supplier,
        l_shipdate AS shipdate, l_quantity AS quantity, l_extendedprice AS extendedprice, l_discount AS discount,
        l_tax AS tax
    FROM lineitem
        JOIN orders ON o_orderkey = l_orderkey
        JOIN customer ON c_custkey = o_custkey
        JOIN nation ON n_nationkey = c_nationkey
        JOIN supplier ON s_suppkey = l_suppkey
    -- MySQL would count 0000-00-00 as an early day.
    WHERE YEAR(l_shipdate) > 0 AND DAY(l_shipdate) BETWEEN 1 AND DAY(LAST_DAY(l_shipdate)))
