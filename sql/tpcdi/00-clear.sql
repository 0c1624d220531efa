-- The flow runs all files of this folder in name order, in one transaction: a run that cannot start changes nothing.
-- It first sets tpcdi.run_id, tpcdi.replace and tpcdi.files (the listing of the data directory).

SET LOCAL lock_timeout = '2min';

-- Refuses to touch an existing warehouse, unless told to replace it. Nothing is dropped with CASCADE, so a view of
-- somebody else's on these tables stops the run instead of vanishing.
DO $$
DECLARE
    existing text;
    same_run boolean := false;
    object record;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('tpcdi ' || current_schema()));
    SELECT string_agg(relname, ', ' ORDER BY relname) INTO existing
    FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
    WHERE nspname = current_schema() AND relname IN (
        'audit', 'dimaccount', 'dimbroker', 'dimcompany', 'dimcustomer', 'dimdate', 'dimessages', 'dimsecurity',
        'dimtime', 'dimtrade', 'factcashbalances', 'factholdings', 'factmarkethistory', 'factwatches', 'financial',
        'industry', 'prospect', 'statustype', 'taxrate', 'tradetype', 'tpcdi_object');
    IF existing IS NULL THEN
        RETURN;
    END IF;

    -- After a crash, the run that made these tables may come here again.
    IF to_regclass(quote_ident(current_schema()) || '.tpcdi_run') IS NOT NULL THEN
        same_run := EXISTS (SELECT FROM tpcdi_run WHERE run_id = current_setting('tpcdi.run_id'));
    END IF;
    IF NOT (same_run OR current_setting('tpcdi.replace')::boolean) THEN
        RAISE EXCEPTION 'Tables already exist in schema %: %. To drop them, use --replace (the parameter Replace Tables)',
            current_schema(), existing;
    END IF;

    -- A name that is gone from this schema must not be found in the next one on the search path.
    PERFORM set_config('search_path', quote_ident(current_schema()), true);
    IF existing LIKE '%tpcdi_object%' THEN
        FOR object IN SELECT kind, name FROM tpcdi_object ORDER BY position DESC LOOP
            EXECUTE format('DROP %s IF EXISTS %s', object.kind, object.name);
        END LOOP;
    END IF;
    EXECUTE 'DROP TABLE ' || existing;
EXCEPTION WHEN lock_not_available THEN
    RAISE EXCEPTION 'Cannot replace the tables, since another connection has been using them for two minutes';
END $$;
