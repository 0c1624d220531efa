INSERT INTO tpcdi_run (run_id, started_at, batch)
VALUES (current_setting('tpcdi.run_id'), transaction_timestamp() AT TIME ZONE 'UTC', 0);

-- What this transaction has made beside the warehouse, in order. Replacing drops exactly this, and nothing of a user's
-- that happens to have a similar name.
CREATE TABLE tpcdi_object AS
SELECT row_number() OVER (ORDER BY oid) AS position, kind, name
FROM (
    SELECT oid, xmin, relnamespace AS schema, relname::text AS name,
           CASE relkind WHEN 'r' THEN 'TABLE' WHEN 'v' THEN 'VIEW' WHEN 'c' THEN 'TYPE' END AS kind
    FROM pg_class
    UNION ALL
    SELECT oid, xmin, pronamespace, format('%s(%s)', proname, pg_get_function_identity_arguments(oid)), 'ROUTINE'
    FROM pg_proc
    WHERE proname LIKE 'tpcdi\_%'
) object
WHERE xmin = pg_current_xact_id()::xid AND schema = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
  AND kind IS NOT NULL AND name LIKE 'tpcdi\_%' AND name <> 'tpcdi_object';
