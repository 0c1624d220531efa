-- What opens and closes the phases. Each function runs in a transaction of its own, after all before it has committed.

-- Between the dimensions and the facts of a batch.
CREATE FUNCTION tpcdi_finish_dimensions() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM tpcdi_alert_on_customers();
    ANALYZE DimBroker, DimCompany, DimSecurity, DimAccount;
END $$;

CREATE FUNCTION tpcdi_validate_batch() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM tpcdi_validate(tpcdi_batch());
END $$;

-- A row of the table that ends a run.
CREATE TYPE tpcdi_phase_report AS (position integer, phase text, rows bigint, seconds text, checks text);

CREATE FUNCTION tpcdi_phase_end(phase_batch integer) RETURNS timestamp LANGUAGE sql STABLE
RETURN (SELECT MessageDateAndTime FROM DImessages WHERE MessageType = 'PCR' AND BatchID = phase_batch);

-- Rounded up to a tenth, as the specification has it.
CREATE FUNCTION tpcdi_seconds(elapsed interval) RETURNS text LANGUAGE sql IMMUTABLE
RETURN round(ceil(extract(epoch FROM elapsed) * 10) / 10, 1)::text;

-- Writes the phase complete record.
CREATE FUNCTION tpcdi_complete_batch(this_run text) RETURNS SETOF tpcdi_phase_report LANGUAGE sql SET lock_timeout = '2min' AS $$
    SELECT tpcdi_check_run(this_run);
    SELECT tpcdi_log('Phase Complete Record', 'Batch Complete', 'PCR', NULL) WHERE tpcdi_phase_end(tpcdi_batch()) IS NULL;

    SELECT batch, CASE batch WHEN 0 THEN 'Initialization' ELSE 'Batch ' || batch END, source_rows,
           tpcdi_seconds(tpcdi_phase_end(batch) - coalesce(tpcdi_phase_end(batch - 1), started_at)), NULL
    FROM tpcdi_run;
$$;

-- Asked every second while batches 2 and 3 load, on a connection of its own. Shows that what is committed stays
-- visible: in full at first, then in each batch and every four minutes. Tells whether to ask again.
CREATE FUNCTION tpcdi_watch_visibility(watched_run text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    latest DImessages;
BEGIN
    IF tpcdi_phase_end(3) IS NOT NULL OR NOT EXISTS (SELECT FROM tpcdi_run WHERE run_id = watched_run AND NOT failed) THEN
        RETURN false;
    END IF;
    SELECT * INTO latest FROM DImessages WHERE MessageType LIKE 'Visibility\__' ORDER BY MessageDateAndTime DESC LIMIT 1;
    IF NOT FOUND THEN
        PERFORM tpcdi_visibility(1);
    ELSIF latest.MessageDateAndTime < greatest(tpcdi_phase_end(2), tpcdi_now() - interval '4 minutes') THEN
        PERFORM tpcdi_visibility(2);
    END IF;
    RETURN true;
END $$;

CREATE FUNCTION tpcdi_open_audit() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM tpcdi_visibility(1);
    INSERT INTO Audit SELECT DataSet, BatchID, Date, Attribute, Value, DValue FROM tpcdi_stage_audit;
    ANALYZE Audit, DImessages;
END $$;

CREATE TABLE tpcdi_audit_result (test text, batch integer, result text, description text);

CREATE FUNCTION tpcdi_run_audit() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tpcdi_audit_result SELECT * FROM tpcdi_audit();
END $$;

-- Missing messages could remove rows from the audit instead of failing them, so their number is checked as well.
CREATE FUNCTION tpcdi_audit_verdict() RETURNS SETOF tpcdi_phase_report LANGUAGE plpgsql AS $$
DECLARE
    expected CONSTANT integer := 258;
    passed bigint := (SELECT count(*) FROM tpcdi_audit_result WHERE result = 'OK');
    failed text[] := ARRAY(
        SELECT test || coalesce(' in batch ' || batch, '') FROM tpcdi_audit_result WHERE result IS DISTINCT FROM 'OK');
BEGIN
    IF passed <> expected OR cardinality(failed) > 0 THEN
        RAISE EXCEPTION 'The audit failed, with % of % checks OK: %. All results are in the table tpcdi_audit_result',
            passed, expected, array_to_string(failed[:10], '; ');
    END IF;
    RETURN QUERY SELECT 4, 'Audit', NULL::bigint, tpcdi_seconds(tpcdi_now() - tpcdi_phase_end(3)),
        format('%s of %s OK', passed, expected);
END $$;
