-- The steps of a run: begin, then screen and finish each page, or fail. NiFi may repeat any step after a crash.
-- Sequential scans are off, since a plan that a pooled connection made for empty tables would be kept for full ones.
DO $$ BEGIN PERFORM pg_advisory_xact_lock(hashtext('vault ' || current_schema())); END $$;

-- Only one run is RUNNING. A new one ends any other, so a run whose NiFi is gone never blocks the next.
CREATE OR REPLACE PROCEDURE vault_begin_run(
    key uuid, kind text, overlap text, page_size text, zone text, name text, url text,
    recipe text, algorithm text, fields text)
LANGUAGE plpgsql AS $$
DECLARE
    source CONSTANT text := coalesce(nullif(name, ''), split_part(url, '?', 1));
    hashes CONSTANT text := concat_ws(', ', recipe, nullif(algorithm, ''), 'hashdiff of ' || nullif(fields, ''));
    last etl_job_audit;
    run bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('vault ' || current_schema()));
    IF EXISTS (SELECT FROM etl_job_audit WHERE run_key = key) THEN
        RETURN;
    ELSIF overlap !~ '^[0-9]+ (second|minute|hour|day)s?$' OR overlap IS NULL THEN
        RAISE EXCEPTION 'Invalid Overlap [%]: give seconds, minutes, hours or days, such as 2 hours', overlap;
    ELSIF page_size !~ '^[1-9][0-9]{0,8}$' OR page_size IS NULL THEN
        RAISE EXCEPTION 'Invalid Page Size [%]: give a number of rows', page_size;
    ELSIF (now() AT TIME ZONE zone) IS NULL THEN
        RAISE EXCEPTION 'Source Time Zone is not set';
    END IF;
    SELECT * INTO last FROM etl_job_audit WHERE hashing IS NOT NULL ORDER BY run_id DESC LIMIT 1;
    IF (last.source_name <> source OR last.hashing <> hashes) AND EXISTS (SELECT FROM hub_document) THEN
        RAISE EXCEPTION 'The vault holds % (%), not % (%). To drop it, use --replace (sql/vault/drop.sql)',
            last.source_name, last.hashing, source, hashes;
    END IF;

    INSERT INTO etl_job_audit (run_key, run_kind, source_name, hashing) VALUES (key, kind, source, hashes)
    RETURNING run_id INTO run;
    UPDATE etl_job_audit SET status = 'FAILED', error_text = 'Had not finished when run ' || run || ' began'
    WHERE status = 'RUNNING' AND run_id <> run;
    UPDATE etl_job_audit
    SET (watermark, window_start) = (
        SELECT max(watermark), CASE WHEN kind = 'poll' THEN max(watermark) - overlap::interval END FROM etl_job_audit)
    WHERE run_id = run;

    -- What a failed poll left will be read again. Events cannot be, so they stay for vault_screen_page.
    DELETE FROM stg_filenet_inbox WHERE run_kind = 'poll';
    DELETE FROM stg_filenet_docs WHERE NOT in_vault;
END $$;

-- Locks the run's audit row, which makes its pages take turns and keeps a new run waiting.
CREATE OR REPLACE FUNCTION vault_running(key uuid) RETURNS etl_job_audit LANGUAGE plpgsql AS $$
DECLARE
    run etl_job_audit;
BEGIN
    SELECT * INTO STRICT run FROM etl_job_audit WHERE run_key = key FOR UPDATE;
    IF run.status = 'FAILED' THEN
        RAISE EXCEPTION 'Run % has failed: %', run.run_id, run.error_text;
    END IF;
    RETURN run;
END $$;

-- Gives each line of a page its verdict, and returns those to load. Times are text, so NiFi's zone cannot move them.
CREATE OR REPLACE FUNCTION vault_screen_page(key uuid, page integer, zone text)
RETURNS TABLE (row_digest text, run_id bigint, change_sequence bigint, document_natural_id text, document_title text,
    mime_type text, version_number integer, created_by text, date_created text, zaaknummer text, afdeling text,
    last_modified text, is_deleted boolean, is_partial boolean)
LANGUAGE plpgsql SET jit = off SET enable_seqscan = off AS $$
#variable_conflict use_column
DECLARE
    run CONSTANT etl_job_audit := vault_running(key);
    change stg_filenet_inbox;
    earlier stg_filenet_inbox;
BEGIN
    UPDATE stg_filenet_inbox SET run_key = key, page_number = page
    WHERE (run_key < key OR run_key > key) AND run_kind = 'events';

    UPDATE stg_filenet_inbox line
    SET (row_digest, verdict, reason, document_id, changed_at, action, image, is_deleted, is_partial) = (
        SELECT r.row_digest,
               CASE WHEN (SELECT in_vault FROM stg_filenet_docs s WHERE s.row_digest = r.row_digest) THEN 'seen' ELSE r.verdict END,
               r.reason, r.document_id, r.changed_at, r.action, r.image, false, false
        FROM vault_read_line(line.source_row, line.run_kind, zone) r)
    WHERE run_key = key AND page_number = page;

    UPDATE stg_filenet_inbox SET verdict = 'seen'
    WHERE line_id = ANY (ARRAY(
        SELECT line_id
        FROM (SELECT line_id, row_number() OVER (PARTITION BY row_digest ORDER BY line_id) AS copy
              FROM stg_filenet_inbox WHERE run_key = key AND page_number = page AND verdict = 'load') lines
        WHERE copy > 1));

    FOR change IN SELECT * FROM stg_filenet_inbox
                  WHERE run_key = key AND page_number = page AND verdict = 'load' AND run_kind = 'events'
                  ORDER BY document_id COLLATE "C", changed_at, line_id LOOP
        change := vault_complete_image(change, CASE WHEN earlier.document_id = change.document_id THEN earlier END);
        UPDATE stg_filenet_inbox
        SET verdict = change.verdict, reason = change.reason, image = change.image,
            is_deleted = change.is_deleted, is_partial = change.is_partial
        WHERE line_id = change.line_id;
        IF change.verdict = 'load' THEN
            earlier := change;
        END IF;
    END LOOP;

    RETURN QUERY
    SELECT row_digest, run.run_id, line_id, document_id, image ->> 'document_title', image ->> 'mime_type',
           (image ->> 'version_number')::integer, image ->> 'created_by', image ->> 'date_created',
           image ->> 'zaaknummer', image ->> 'afdeling', to_jsonb(changed_at) #>> '{}', is_deleted, is_partial
    FROM stg_filenet_inbox WHERE run_key = key AND page_number = page AND verdict = 'load' ORDER BY line_id;
END $$;

-- Books a page that is in the vault, given the loader's counts. The last page ends the run and moves the watermark.
CREATE OR REPLACE FUNCTION vault_finish_page(
    key uuid, page integer, pages integer, loaded bigint, unchanged bigint, latest timestamp) RETURNS etl_job_audit
LANGUAGE plpgsql SET jit = off SET enable_seqscan = off AS $$
DECLARE
    run etl_job_audit := vault_running(key);
BEGIN
    IF run.status = 'SUCCEEDED' OR page = ANY (run.pages_done) THEN
        RETURN run;
    END IF;

    WITH lines AS (
        DELETE FROM stg_filenet_inbox WHERE run_key = key AND page_number = page
        RETURNING line_id, row_digest, source_row, verdict, reason
    ), staged AS (
        UPDATE stg_filenet_docs SET in_vault = true
        WHERE row_digest = ANY (ARRAY(SELECT row_digest FROM lines WHERE verdict = 'load'))
    ), errors AS (
        INSERT INTO stg_filenet_docs_errors
        SELECT row_digest, run.run_id, source_row, reason FROM lines WHERE verdict = 'reject' ORDER BY line_id
        ON CONFLICT DO NOTHING RETURNING 1
    )
    UPDATE etl_job_audit
    SET rows_extracted = rows_extracted + (SELECT count(*) FROM lines),
        rows_loaded = rows_loaded + loaded,
        rows_unchanged = rows_unchanged + unchanged + (SELECT count(*) FROM lines WHERE verdict = 'ignore'),
        rows_seen = rows_seen + (SELECT count(*) FROM lines WHERE verdict IN ('seen', 'reject')) - (SELECT count(*) FROM errors),
        rows_rejected = rows_rejected + (SELECT count(*) FROM errors),
        pages_done = pages_done || page
    WHERE run_id = run.run_id RETURNING * INTO run;

    IF cardinality(run.pages_done) = pages THEN
        UPDATE etl_job_audit
        SET status = 'SUCCEEDED', duration = clock_timestamp() - started_at, watermark = greatest(watermark, latest)
        WHERE run_id = run.run_id RETURNING * INTO run;
    END IF;
    RETURN run;
END $$;

-- Keeps the first error. A run that could not begin gets its row here.
CREATE OR REPLACE PROCEDURE vault_fail_run(key uuid, kind text, error text) LANGUAGE sql AS $$
    INSERT INTO etl_job_audit AS run (run_key, run_kind, status, duration, error_text, watermark)
    VALUES (key, kind, 'FAILED', '0', error, (SELECT max(watermark) FROM etl_job_audit))
    ON CONFLICT (run_key) DO UPDATE
    SET status = 'FAILED', duration = clock_timestamp() - run.started_at, error_text = error
    WHERE run.status = 'RUNNING';
$$;
