-- Takes at most one change per key, later than the key's last. A null keeps the previous value.
CREATE TEMPORARY TABLE changes ON COMMIT DROP AS
SELECT customer_id, valid_from AS changed_at, name, email, segment, credit_limit, birth_date, loyalty_points
FROM dim_customer
WITH NO DATA;

COPY changes FROM STDIN (FORMAT csv, HEADER);

ANALYZE changes;

WITH closed AS (
    UPDATE dim_customer d
    SET valid_to = c.changed_at, is_current = false
    FROM changes c
    WHERE d.customer_id = c.customer_id
      AND d.is_current
      AND (coalesce(c.name, d.name), coalesce(c.email, d.email), coalesce(c.segment, d.segment),
           coalesce(c.credit_limit, d.credit_limit), coalesce(c.birth_date, d.birth_date),
           coalesce(c.loyalty_points, d.loyalty_points))
          IS DISTINCT FROM (d.name, d.email, d.segment, d.credit_limit, d.birth_date, d.loyalty_points)
    RETURNING c.customer_id, c.changed_at, coalesce(c.name, d.name), coalesce(c.email, d.email),
        coalesce(c.segment, d.segment), coalesce(c.credit_limit, d.credit_limit), coalesce(c.birth_date, d.birth_date),
        coalesce(c.loyalty_points, d.loyalty_points)
)
INSERT INTO dim_customer
    (customer_id, valid_from, name, email, segment, credit_limit, birth_date, loyalty_points, is_current)
SELECT *, true FROM closed
UNION ALL
SELECT *, true FROM changes c WHERE NOT EXISTS (SELECT FROM dim_customer d WHERE d.customer_id = c.customer_id)
-- The index grows faster in key order.
ORDER BY 1;
