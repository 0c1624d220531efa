-- Takes at most one change per customer, later than the customer's last. The indexes grow faster in key order.
CREATE TEMPORARY TABLE changes (
    customer_hk @hash@, customer_id varchar(36), branch_hk @hash@, branch_id integer, link_hk @hash@, hashdiff @hash@,
    changed_at @time@, name varchar(60), email varchar(80), segment varchar(20), credit_limit decimal(12, 2),
    birth_date date, loyalty_points integer
);

@copy@

INSERT INTO hub_customer
SELECT customer_hk, customer_id, current_timestamp(6), 'bench'
FROM changes c
WHERE NOT EXISTS (SELECT 1 FROM hub_customer h WHERE h.customer_hk = c.customer_hk)
ORDER BY 1;

INSERT INTO hub_branch
SELECT branch_hk, min(branch_id), current_timestamp(6), 'bench'
FROM changes c
WHERE NOT EXISTS (SELECT 1 FROM hub_branch h WHERE h.branch_hk = c.branch_hk)
GROUP BY branch_hk
ORDER BY 1;

INSERT INTO link_customer_branch
SELECT link_hk, customer_hk, branch_hk, current_timestamp(6), 'bench'
FROM changes c
WHERE NOT EXISTS (SELECT 1 FROM link_customer_branch l WHERE l.link_hk = c.link_hk)
ORDER BY 1;

INSERT INTO sat_customer
SELECT customer_hk, hashdiff, name, email, segment, credit_limit, birth_date, loyalty_points, changed_at,
       current_timestamp(6), 'bench'
FROM changes c
WHERE hashdiff <> coalesce(
    (SELECT s.hashdiff FROM sat_customer s WHERE s.customer_hk = c.customer_hk ORDER BY s.load_date DESC LIMIT 1), '')
ORDER BY 1;

CREATE TEMPORARY TABLE links AS
SELECT customer_hk, link_hk, changed_at,
       (SELECT e.link_hk FROM sat_customer_branch e WHERE e.customer_hk = c.customer_hk AND e.is_active
        ORDER BY e.load_date DESC LIMIT 1) AS old_link_hk
FROM changes c;

INSERT INTO sat_customer_branch
SELECT customer_hk, old_link_hk, false, changed_at, current_timestamp(6), 'bench'
FROM links
WHERE old_link_hk <> link_hk
ORDER BY 1;

INSERT INTO sat_customer_branch
SELECT customer_hk, link_hk, true, changed_at, current_timestamp(6), 'bench'
FROM links
WHERE old_link_hk IS NULL OR old_link_hk <> link_hk
ORDER BY 1;

DROP TABLE changes, links;
