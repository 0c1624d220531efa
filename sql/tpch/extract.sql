-- The star, in terms of the source tables. The flow follows this clause with a SELECT of the columns and the key range
-- that it wants, and MySQL reads no others.
WITH
-- A ship date that is no day of the calendar, such as 0000-00-00 or 2024-00-15, has the key NULL. LAST_DAY must
-- not see month 0, since its warning is an error within a recursive query. The driver reads an unsigned number slowly.
line_items AS (
    SELECT l_orderkey AS orderkey, l_linenumber AS linenumber, l_partkey AS partkey, l_suppkey AS suppkey,
        l_shipdate AS shipdate,
        IF(l_shipdate >= DATE '0001-01-01' AND MONTH(l_shipdate) > 0
                AND (DAY(l_shipdate) BETWEEN 1 AND 28 OR DAY(l_shipdate) BETWEEN 29 AND DAY(LAST_DAY(l_shipdate))),
            CAST(l_shipdate AS SIGNED), NULL) AS shipdatekey,
        l_quantity AS quantity, l_extendedprice AS extendedprice, l_discount AS discount, l_tax AS tax
    FROM lineitem),

order_customers AS (
    SELECT o_orderkey AS orderkey, o_custkey AS custkey
    FROM orders),

-- The approach "sql" reads this. The other two make the same join in NiFi.
fact_lineorder AS (
    SELECT *
    FROM line_items LEFT JOIN order_customers USING (orderkey)),

nations AS (
    SELECT n_nationkey AS nationkey, n_name AS nationname, r_name AS regionname
    FROM nation LEFT JOIN region ON r_regionkey = n_regionkey),

dim_customer AS (
    SELECT c_custkey AS custkey, c_name AS name, c_address AS address, nationname, nationname AS nation_name,
        regionname, c_phone AS phone, c_acctbal AS acctbal, c_mktsegment AS mktsegment
    FROM customer LEFT JOIN nations ON nationkey = c_nationkey),

dim_supplier AS (
    SELECT s_suppkey AS suppkey, s_name AS name, s_address AS address, nationname, regionname, s_phone AS phone,
        s_acctbal AS acctbal
    FROM supplier LEFT JOIN nations ON nationkey = s_nationkey),

dim_part AS (
    SELECT p_partkey AS partkey, p_name AS name, p_mfgr AS mfgr, p_brand AS brand, p_type AS type, p_size AS size,
        p_container AS container, p_retailprice AS retailprice
    FROM part),

-- Dates leave MySQL as text, so that neither the driver nor NiFi moves them through a time zone.
ship_dates AS (
    SELECT CAST(shipdate AS CHAR) AS fulldate, shipdatekey AS datekey
    FROM line_items
    GROUP BY shipdate),

dim_date AS (
    SELECT datekey, fulldate, datekey DIV 10000 AS year, datekey DIV 100 MOD 100 AS month, datekey MOD 100 AS day
    FROM ship_dates
    WHERE datekey IS NOT NULL),

-- An index lookup misses some invalid dates, so they are counted by a scan, and only if there are any.
invalid_ship_dates AS (
    SELECT IF(EXISTS (SELECT * FROM ship_dates WHERE datekey IS NULL),
        (SELECT COUNT(*) FROM line_items WHERE shipdatekey IS NULL), 0) AS line_items)
