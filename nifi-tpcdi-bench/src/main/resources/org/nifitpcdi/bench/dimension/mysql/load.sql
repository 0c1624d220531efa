-- Takes at most one change per key, later than the key's last. A null keeps the previous value.
CREATE TEMPORARY TABLE changes AS
SELECT customer_id, valid_from AS changed_at, name, email, segment, credit_limit, birth_date, loyalty_points
FROM dim_customer
LIMIT 0;

LOAD DATA LOCAL INFILE 'input.csv' INTO TABLE changes CHARACTER SET utf8mb4
FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' ESCAPED BY '' IGNORE 1 LINES
(customer_id, changed_at, @name, @email, @segment, @credit_limit, @birth_date, @loyalty_points)
SET name = nullif(@name, ''), email = nullif(@email, ''), segment = nullif(@segment, ''),
    credit_limit = nullif(@credit_limit, ''), birth_date = nullif(@birth_date, ''),
    loyalty_points = nullif(@loyalty_points, '');

-- ANALYZE TABLE would commit. STRAIGHT_JOIN gives the plan without it.
UPDATE changes c STRAIGHT_JOIN dim_customer d ON d.customer_id = c.customer_id AND d.is_current
SET d.valid_to = c.changed_at, d.is_current = false
WHERE NOT (
    (coalesce(c.name, d.name) COLLATE utf8mb4_0900_bin, coalesce(c.email, d.email) COLLATE utf8mb4_0900_bin,
     coalesce(c.segment, d.segment) COLLATE utf8mb4_0900_bin, coalesce(c.credit_limit, d.credit_limit),
     coalesce(c.birth_date, d.birth_date), coalesce(c.loyalty_points, d.loyalty_points))
    <=> (d.name, d.email, d.segment, d.credit_limit, d.birth_date, d.loyalty_points));

INSERT INTO dim_customer
    (customer_id, valid_from, name, email, segment, credit_limit, birth_date, loyalty_points, is_current)
SELECT c.customer_id, c.changed_at, coalesce(c.name, d.name), coalesce(c.email, d.email),
    coalesce(c.segment, d.segment), coalesce(c.credit_limit, d.credit_limit), coalesce(c.birth_date, d.birth_date),
    coalesce(c.loyalty_points, d.loyalty_points), true
FROM changes c
LEFT JOIN dim_customer d ON d.customer_id = c.customer_id AND (d.is_current OR d.valid_to = c.changed_at)
WHERE d.is_current IS NOT TRUE
-- The index grows faster in key order.
ORDER BY c.customer_id;

DROP TEMPORARY TABLE changes;
