-- Readies PostgreSQL for a run, in one transaction. Each table's comment says which star it belongs to.
SELECT num_nonnulls(
    set_config('tpch.star', ?, true),
    set_config('tpch.replace', ?, true),
    set_config('tpch.ddl', ?, true)) AS settings;

SET LOCAL lock_timeout = '2min';

-- Nothing is dropped with CASCADE, so a view of somebody else's on these tables stops the run instead of vanishing.
DO $$
DECLARE
    names CONSTANT name[] := '{fact_lineorder, dim_customer, dim_supplier, dim_part, dim_date}';
    star CONSTANT text := current_setting('tpch.star');
    replacing CONSTANT boolean := current_setting('tpch.replace');
    home CONSTANT oid := (SELECT oid FROM pg_namespace WHERE nspname = current_schema());
    t record;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('tpch ' || current_schema()));
    FOR t IN SELECT oid::regclass AS id, obj_description(oid, 'pg_class') AS holds
             FROM pg_class WHERE relnamespace = home AND relname = ANY (names) ORDER BY relname LOOP
        IF replacing THEN
            EXECUTE format('DROP TABLE %s', t.id);
        ELSIF t.holds IS DISTINCT FROM star THEN
            RAISE EXCEPTION 'The table % already exists in schema %, and holds %, not the %. To drop it, use --replace (the parameter Replace Tables)',
                t.id, current_schema(), CASE WHEN t.holds LIKE '% TPC-H star %' THEN 'the ' || t.holds ELSE 'other data' END, star;
        END IF;
    END LOOP;

    EXECUTE current_setting('tpch.ddl');
    FOR t IN SELECT oid::regclass AS id FROM pg_class WHERE relnamespace = home AND relname = ANY (names) LOOP
        EXECUTE format('COMMENT ON TABLE %s IS %L', t.id, star);
    END LOOP;
END $$;
