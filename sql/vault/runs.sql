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

    INSERT INTO etl_job_audit (run_key, run_kind, source_name, hashing, source_clock)
    VALUES (key, kind, source, hashes, clock_timestamp() AT TIME ZONE zone) RETURNING run_id INTO run;
    UPDATE etl_job_audit SET status = 'FAILED', error_text = 'Had not finished when run ' || run || ' began'
    WHERE status = 'RUNNING' AND run_id <> run;
    UPDATE etl_job_audit
    SET (watermark, window_start) = (
        SELECT max(watermark), CASE WHEN kind = 'poll' THEN max(watermark) - overlap::interval END FROM etl_job_audit)
    WHERE run_id = run;

    -- What a failed poll left will be read again. Events cannot be, so they stay for vault_screen_page.
    DELETE FROM stg_filenet_inbox WHERE run_kind = 'poll' OR is_repeat;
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

-- A change may come after later events of its document, which were completed without it. Those join its page again.
CREATE OR REPLACE PROCEDURE vault_repeat_later_events(key uuid, page integer, zone text) LANGUAGE sql AS $$
    INSERT INTO stg_filenet_inbox (run_key, run_kind, page_number, source_row, is_repeat,
        row_digest, verdict, reason, document_id, changed_at, log_position, action, removes_row, image)
    SELECT key, 'events', page, later.event, true, r.*
    FROM (
        SELECT DISTINCT s.change_sequence, s.event
        FROM stg_filenet_inbox line
        JOIN stg_filenet_docs s ON s.document_natural_id = line.document_id AND s.last_modified >= line.changed_at
        WHERE line.run_key = key AND line.page_number = page AND line.verdict = 'load' AND s.event IS NOT NULL
          AND (s.last_modified > line.changed_at OR line.run_kind = 'events')
    ) later, vault_read_line(later.event, 'events', zone) r
    ORDER BY later.change_sequence;
$$;

-- Puts the changes of one document in order, and completes each from the one before.
CREATE OR REPLACE PROCEDURE vault_complete_document(lines stg_filenet_inbox[]) LANGUAGE plpgsql AS $$
DECLARE
    repeated CONSTANT text[] := ARRAY(SELECT row_digest FROM unnest(lines) WHERE is_repeat);
    removals CONSTANT stg_filenet_inbox[] := ARRAY(SELECT line FROM unnest(lines) line WHERE removes_row);
    change stg_filenet_inbox;
    earlier stg_filenet_inbox;
BEGIN
    FOR change IN
        SELECT placed.*
        FROM unnest(lines) line, jsonb_populate_record(line, jsonb_build_object(
            -- A row that replaces a deleted one has a LAST_MODIFIED from before the commit at which the delete counts.
            'changed_at', greatest(line.changed_at, (
                SELECT max(gone.changed_at) FROM unnest(removals) gone
                WHERE (gone.log_position, NOT gone.is_repeat, gone.line_id) < (line.log_position, NOT line.is_repeat, line.line_id))),
            -- A poll shows that metadata is gone, but only the event says since when.
            'image', CASE WHEN line.run_kind = 'poll' AND line.image @> '{"zaaknummer": null, "afdeling": null}' AND EXISTS (
                SELECT FROM unnest(removals) gone WHERE gone.action = 'metadata' AND gone.changed_at > line.changed_at)
                THEN line.image - '{zaaknummer, afdeling}'::text[] ELSE line.image END)) placed
        ORDER BY placed.changed_at, line.action = 'metadata', line.log_position NULLS FIRST, NOT line.is_repeat, line.line_id
    LOOP
        change := vault_complete_image(change, earlier, repeated);
        UPDATE stg_filenet_inbox
        SET verdict = change.verdict, reason = change.reason, changed_at = change.changed_at, image = change.image,
            is_deleted = change.is_deleted, is_partial = change.is_partial,
            change_sequence = nextval(pg_get_serial_sequence('stg_filenet_inbox', 'line_id'))
        WHERE line_id = change.line_id;
        IF change.verdict = 'load' THEN
            earlier := change;
        END IF;
    END LOOP;
END $$;

-- Gives each line of a page its verdict, and returns those to load. Times are text, so NiFi's zone cannot move them.
CREATE OR REPLACE FUNCTION vault_screen_page(key uuid, page integer, zone text)
RETURNS TABLE (row_digest text, run_id bigint, change_sequence bigint, document_natural_id text, document_title text,
    mime_type text, version_number integer, created_by text, date_created text, zaaknummer text, afdeling text,
    last_modified text, is_deleted boolean, is_partial boolean)
LANGUAGE plpgsql SET jit = off SET enable_seqscan = off SET enable_mergejoin = off SET enable_hashjoin = off AS $$
#variable_conflict use_column
DECLARE
    run CONSTANT etl_job_audit := vault_running(key);
    lines stg_filenet_inbox[];
BEGIN
    DELETE FROM stg_filenet_inbox WHERE run_key = key AND page_number = page AND is_repeat;
    UPDATE stg_filenet_inbox SET run_key = key, page_number = page
    WHERE (run_key < key OR run_key > key) AND run_kind = 'events';

    UPDATE stg_filenet_inbox line
    SET (row_digest, verdict, reason, document_id, changed_at, log_position, action, removes_row, image) = (
        SELECT r.row_digest,
               CASE WHEN (SELECT in_vault FROM stg_filenet_docs s WHERE s.row_digest = r.row_digest) THEN 'seen' ELSE r.verdict END,
               r.reason, r.document_id, r.changed_at, r.log_position, r.action, r.removes_row, r.image
        FROM vault_read_line(line.source_row, line.run_kind, zone) r)
    WHERE run_key = key AND page_number = page;

    UPDATE stg_filenet_inbox SET verdict = 'seen'
    WHERE line_id = ANY (ARRAY(
        SELECT line_id
        FROM (SELECT line_id, row_number() OVER (PARTITION BY row_digest ORDER BY line_id) AS copy
              FROM stg_filenet_inbox WHERE run_key = key AND page_number = page AND verdict = 'load') lines
        WHERE copy > 1));

    CALL vault_repeat_later_events(key, page, zone);
    IF EXISTS (SELECT FROM stg_filenet_inbox WHERE run_key = key AND page_number = page AND run_kind = 'events') THEN
        FOR lines IN SELECT array_agg(line) FROM stg_filenet_inbox line
                     WHERE run_key = key AND page_number = page AND verdict = 'load'
                     GROUP BY document_id HAVING bool_or(run_kind = 'events') LOOP
            CALL vault_complete_document(lines);
        END LOOP;
    END IF;

    RETURN QUERY
    SELECT row_digest, run.run_id, coalesce(change_sequence, line_id), document_id,
           image ->> 'document_title', image ->> 'mime_type',
           (image ->> 'version_number')::integer, image ->> 'created_by', image ->> 'date_created',
           image ->> 'zaaknummer', image ->> 'afdeling', to_jsonb(changed_at) #>> '{}', is_deleted, is_partial
    FROM stg_filenet_inbox WHERE run_key = key AND page_number = page AND verdict = 'load' ORDER BY line_id;
END $$;

-- Books a page that is in the vault, given the loader's counts. The last page ends the run and moves the watermark.
CREATE OR REPLACE FUNCTION vault_finish_page(
    key uuid, page integer, pages integer, loaded bigint, unchanged bigint, latest timestamp) RETURNS etl_job_audit
LANGUAGE plpgsql SET jit = off SET enable_seqscan = off SET enable_mergejoin = off SET enable_hashjoin = off AS $$
DECLARE
    run etl_job_audit := vault_running(key);
BEGIN
    IF run.status = 'SUCCEEDED' OR page = ANY (run.pages_done) THEN
        RETURN run;
    END IF;

    WITH lines AS (
        DELETE FROM stg_filenet_inbox WHERE run_key = key AND page_number = page
        RETURNING line_id, run_kind, row_digest, source_row, verdict, reason
    ), staged AS (
        UPDATE stg_filenet_docs s SET in_vault = true, event = CASE run_kind WHEN 'events' THEN source_row END
        FROM lines WHERE s.row_digest = lines.row_digest AND verdict = 'load'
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
        SET status = 'SUCCEEDED', duration = clock_timestamp() - started_at,
            -- MySQL's clock, which bounds the latest time, may be in a zone ahead of its columns'.
            watermark = greatest(watermark, CASE WHEN latest > source_clock THEN source_clock ELSE latest END)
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
