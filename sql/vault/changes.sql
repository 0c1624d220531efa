-- Reads a line of the inbox: a polled row, a Debezium envelope or a GoldenGate JSON operation.
-- An image is a JSON object of the view's columns, in lower case. A polled row is one already. A column that an event
-- does not supply has no key.
DO $$ BEGIN PERFORM pg_advisory_xact_lock(hashtext('vault ' || current_schema())); END $$;

-- A time on the source's wall clock. Debezium counts a DATETIME from 1970, in a unit that depends on its precision.
CREATE OR REPLACE FUNCTION vault_read_time(name text, value jsonb, zone text) RETURNS timestamp
LANGUAGE plpgsql STABLE AS $$
DECLARE
    given CONSTANT text := value #>> '{}';
    result timestamp;
BEGIN
    IF given IS NULL THEN
        RETURN NULL;
    ELSIF jsonb_typeof(value) = 'number' THEN
        result := timestamp 'epoch'
            + (given::bigint || CASE WHEN abs(given::bigint) < 1e14 THEN ' ms' ELSE ' us' END)::interval;
    ELSIF given ~ '^\d{4}-\d\d-\d\d(?:[ T:]\d\d:\d\d:\d\d(?:\.\d{1,6}0*)?)?$' THEN
        result := overlay(given PLACING ' ' FROM 11)::timestamp;
    ELSIF given ~ '^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.\d{1,6}0*)?(?:Z| ?[+-]\d\d:\d\d)$' THEN
        result := given::timestamptz AT TIME ZONE zone;
    END IF;
    IF result >= '0001-01-01' AND result < '10000-01-01' THEN
        RETURN result;
    END IF;
    RAISE data_exception;
EXCEPTION WHEN data_exception THEN
    RAISE EXCEPTION '% [%] is not a valid time', name, given;
END $$;

CREATE OR REPLACE FUNCTION vault_read_image(given jsonb) RETURNS jsonb LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN (
        SELECT coalesce(jsonb_object_agg(CASE name WHEN 'document_id' THEN 'document_natural_id'
                                                   WHEN 'title' THEN 'document_title' ELSE name END, value), '{}')
        FROM jsonb_each(nullif(given, 'null')), lower(key COLLATE "C") name
        WHERE value <> '"__debezium_unavailable_value"');
END $$;

-- Raises an error for a value that the vault cannot hold, and spells DATE_CREATED as ISO 8601.
CREATE OR REPLACE FUNCTION vault_check_image(image jsonb, zone text) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
    name text;
BEGIN
    IF coalesce(image ->> 'document_natural_id', '')
            ~ '^[\u0001-\u0020\u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]*$' THEN
        RAISE EXCEPTION 'DOCUMENT_NATURAL_ID is missing';
    END IF;
    FOREACH name IN ARRAY '{document_natural_id, document_title, mime_type, created_by, zaaknummer, afdeling}'::text[] LOOP
        IF jsonb_typeof(image -> name) IN ('object', 'array') THEN
            RAISE EXCEPTION '% [%] is not text', upper(name COLLATE "C"), image -> name;
        ELSIF image ->> name = '__debezium_unavailable_value' THEN
            RAISE EXCEPTION '% holds Debezium''s placeholder, which the loader refuses', upper(name COLLATE "C");
        ELSIF name IN ('document_natural_id', 'zaaknummer') AND length(image ->> name) > 255 THEN
            RAISE EXCEPTION '% is longer than 255 characters', upper(name COLLATE "C");
        ELSIF name IN ('document_natural_id', 'zaaknummer') AND trim(image ->> name) = '^^' THEN
            RAISE EXCEPTION '% is ^^, which some recipes hash as no key', upper(name COLLATE "C");
        END IF;
    END LOOP;
    IF image ->> 'version_number' !~ '^-?[0-9]{1,9}$' THEN
        RAISE EXCEPTION 'VERSION_NUMBER [%] is not a whole number of up to nine digits', image ->> 'version_number';
    END IF;
    RETURN jsonb_set_lax(image, '{date_created}', to_jsonb(vault_read_time('DATE_CREATED', image -> 'date_created', zone)), false);
END $$;

-- Gives the verdict load, ignore or reject. The action is insert, update or delete, or metadata for any change of
-- CUSTOM_METADATA. The digest is the same for an event that is delivered again. The log position sorts events by commit
-- time, and then by their place in the source's log.
CREATE OR REPLACE FUNCTION vault_read_line(line text, kind text, zone text,
    OUT row_digest text, OUT verdict text, OUT reason text,
    OUT document_id text, OUT changed_at timestamp, OUT log_position text,
    OUT action text, OUT removes_row boolean, OUT image jsonb)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    event jsonb;
    before jsonb := '{}';
    stamp timestamp;
    source_table text;
BEGIN
    row_digest := encode(sha256(convert_to(line, 'UTF8')), 'hex');
    verdict := 'load';
    event := line::jsonb;
    IF kind = 'poll' THEN
        action := 'insert';
        image := event;
        changed_at := vault_read_time('LAST_MODIFIED', image -> 'last_modified', zone);
    ELSE
        event := coalesce(event -> 'payload', event);
        IF event = 'null' THEN
            verdict := 'ignore'; -- Debezium's tombstone, which follows a delete.
            RETURN;
        END IF;
        action := CASE lower(coalesce(event ->> 'op', event ->> 'op_type') COLLATE "C")
            WHEN 'c' THEN 'insert' WHEN 'r' THEN 'insert' WHEN 'i' THEN 'insert' WHEN 'u' THEN 'update' WHEN 'd' THEN 'delete' END;
        IF action IS NULL THEN
            RAISE EXCEPTION 'op or op_type [%] is not an insert, update or delete', coalesce(event ->> 'op', event ->> 'op_type');
        END IF;
        row_digest := encode(sha256(convert_to((event - '{ts_ms, ts_us, ts_ns, current_ts}'::text[])::text, 'UTF8')), 'hex');
        source_table := upper(split_part(coalesce(event #>> '{source, table}', event ->> 'table'), '.', -1) COLLATE "C");
        IF source_table NOT IN ('DOCVERSION', 'CUSTOM_METADATA', 'FILENET_DOC_VW') THEN
            RAISE EXCEPTION 'The table [%] is not part of the source', source_table;
        END IF;

        before := vault_read_image(event -> 'before');
        image := CASE WHEN action = 'delete' THEN '{}' ELSE vault_read_image(event -> 'after') END;
        IF action <> 'delete' AND image = '{}' THEN
            RAISE EXCEPTION 'The event has no after image';
        ELSIF image -> 'document_natural_id' <> nullif(before -> 'document_natural_id', 'null') THEN
            RAISE EXCEPTION 'The event changes DOCUMENT_ID: send a delete and an insert';
        END IF;

        stamp := coalesce(
            vault_read_time('source.ts_us', event #> '{source, ts_us}', zone),
            vault_read_time('source.ts_ms', event #> '{source, ts_ms}', zone)) AT TIME ZONE 'UTC' AT TIME ZONE zone;
        stamp := coalesce(stamp, vault_read_time('op_ts', event -> 'op_ts', zone));
        log_position := to_char(stamp, 'YYYYMMDDHH24MISSUS') || concat(event ->> 'pos', event #>> '{source, file}',
            lpad(coalesce(event #>> '{source, pos}', event #>> '{source, scn}'), 20, '0'), lpad(event #>> '{source, row}', 10, '0'));
        removes_row := action = 'delete';

        -- Without a new LAST_MODIFIED the commit time counts. It may be cut to seconds, and so precede the old one.
        IF image -> 'last_modified' IS DISTINCT FROM before -> 'last_modified' THEN
            changed_at := vault_read_time('LAST_MODIFIED', image -> 'last_modified', zone);
        END IF;
        IF changed_at IS NULL AND stamp IS NOT NULL THEN
            changed_at := greatest(stamp, vault_read_time('LAST_MODIFIED', before -> 'last_modified', zone));
        END IF;

        image := before || image;
        IF source_table = 'CUSTOM_METADATA' THEN
            image := image || CASE WHEN action = 'delete' THEN '{"zaaknummer": null, "afdeling": null}' ELSE '{}' END::jsonb;
            action := 'metadata';
        ELSIF image ->> 'iscurrentversion' IN ('0', 'false') THEN
            verdict := 'ignore';
            RETURN;
        END IF;
    END IF;

    -- A delete stores no values, so a bad time in its row does not matter.
    image := vault_check_image(CASE WHEN action = 'delete' THEN image - 'date_created' ELSE image END, zone);
    document_id := image ->> 'document_natural_id';
    IF changed_at IS NULL THEN
        RAISE EXCEPTION 'LAST_MODIFIED is missing%', CASE WHEN kind = 'events' THEN ', and so is the commit time' ELSE '' END;
    ELSIF changed_at > (now() AT TIME ZONE zone) + interval '1 day' THEN
        -- It would hide every real change until then.
        RAISE EXCEPTION 'LAST_MODIFIED [%] is more than a day in the future', changed_at;
    END IF;
EXCEPTION WHEN raise_exception OR data_exception OR program_limit_exceeded THEN
    verdict := 'reject';
    reason := CASE WHEN SQLSTATE = 'P0001' THEN SQLERRM ELSE 'The line cannot be read: ' || SQLERRM END;
END $$;

-- Gives a change the columns that it lacks, from the document's state just before it, or else rejects it.
-- Earlier is that state if the change's own page holds one; staging may hold a later one, beside those being repeated.
CREATE OR REPLACE FUNCTION vault_complete_image(change stg_filenet_inbox, earlier stg_filenet_inbox, repeated text[])
RETURNS stg_filenet_inbox LANGUAGE plpgsql STABLE AS $$
DECLARE
    whole CONSTANT text[] := '{document_title, mime_type, version_number, created_by, date_created, zaaknummer, afdeling}';
    staged stg_filenet_docs;
BEGIN
    SELECT * INTO staged FROM stg_filenet_docs
    WHERE document_natural_id = change.document_id AND last_modified <= change.changed_at AND in_vault
      AND row_digest <> ALL (repeated)
    ORDER BY last_modified DESC, change_sequence DESC LIMIT 1;
    IF FOUND AND (earlier.image IS NULL OR staged.last_modified > earlier.changed_at) THEN
        earlier.image := to_jsonb(staged);
        earlier.is_deleted := staged.is_deleted;
    END IF;

    change.is_deleted := change.action = 'delete' OR (change.action = 'metadata' AND earlier.is_deleted IS TRUE);
    change.is_partial := NOT change.is_deleted AND NOT jsonb_exists_all(change.image, whole);
    -- An image that does not say whether its version is current can still show that it is an older one.
    IF (change.is_partial OR change.is_deleted) AND change.image ->> 'iscurrentversion' IS NULL
            AND (change.image ->> 'version_number')::integer < (earlier.image ->> 'version_number')::integer THEN
        change.verdict := 'ignore';
        RETURN change;
    END IF;

    IF earlier.image IS NULL AND change.action IN ('update', 'metadata') AND change.is_partial THEN
        change.reason := 'The image is partial, and no earlier state of the document is known';
    END IF;
    change.verdict := CASE WHEN change.reason IS NULL THEN 'load' ELSE 'reject' END;
    change.image := coalesce(earlier.image, '{}') || change.image;
    RETURN change;
END $$;
