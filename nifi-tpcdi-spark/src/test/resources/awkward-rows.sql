-- Rows on which MySQL and Spark could disagree, beside the sample data.
SET SESSION sql_mode = 'ALLOW_INVALID_DATES';
INSERT INTO nation VALUES (90, 'ATLANTIS', 0, '');
-- The second customer's nation does not exist.
INSERT INTO customer VALUES (9001, '', '', 90, '', 0, '', ''), (9002, '', '', 91, '', 0, '', '');
-- One name, to MySQL's default collation.
INSERT INTO supplier VALUES (9001, 'ACME', '', 0, '', 0, ''), (9002, 'Acme', '', 0, '', 0, ''), (9003, 'Äcme', '', 0, '', 0, '');
INSERT INTO orders (o_orderkey, o_custkey) VALUES (9001, 9001), (9002, 9001), (9003, 9002);

-- Averages that lie halfway between two results.
INSERT INTO lineitem (l_orderkey, l_linenumber, l_suppkey, l_shipdate, l_quantity, l_extendedprice, l_discount, l_tax)
WITH RECURSIVE line (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM line WHERE n < 32)
SELECT 9001, n, 9001, '1995-01-01', IF(n = 1, 0.01, 0), IF(n = 1, -0.01, 0), IF(n = 1, 0.01, 0), 0 FROM line;

INSERT INTO lineitem (l_orderkey, l_linenumber, l_suppkey, l_shipdate, l_quantity, l_extendedprice, l_discount, l_tax)
VALUES
    -- More digits than a double holds, on the last day that counts and on the first.
    (9002, 1, 9002, '1998-09-02', 1, 9999999999999.99, 0.07, 0.08),
    (9002, 2, 9002, '0001-01-01', 1, 9999999999999.99, 0.07, 0.08),
    (9002, 3, 9003, '1995-01-01', 3, 10, 0, 0),
    -- None of these counts: too late, no day of the calendar, no supplier, no nation, no order.
    (9002, 4, 9002, '1998-09-03', 1, 1, 0, 0),
    (9002, 5, 9002, '0000-00-00', 1, 1, 0, 0),
    (9002, 6, 9002, '1995-02-29', 1, 1, 0, 0),
    (9002, 7, 9999, '1995-01-01', 1, 1, 0, 0),
    (9003, 1, 9002, '1995-01-01', 1, 1, 0, 0),
    (9004, 1, 9002, '1995-01-01', 1, 1, 0, 0);
