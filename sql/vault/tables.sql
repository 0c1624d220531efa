-- The target's tables and views, in PostgreSQL. The first run creates them, and later runs leave them alone.
-- Hashes are hex text, so that every algorithm fits. A timestamp without a zone is on the source's wall clock.
DO $install$
DECLARE
    mark CONSTANT text := 'One row per run of the document vault flow';
BEGIN
PERFORM pg_advisory_xact_lock(hashtext('vault ' || current_schema()));
IF obj_description(to_regclass(quote_ident(current_schema()) || '.etl_job_audit'), 'pg_class') = mark THEN
    RETURN;
END IF;

CREATE TABLE etl_job_audit (
    run_id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_kind       text NOT NULL CHECK (run_kind IN ('poll', 'events')),
    started_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    duration       interval,
    status         text NOT NULL DEFAULT 'RUNNING' CHECK (status IN ('RUNNING', 'SUCCEEDED', 'FAILED')),
    rows_extracted bigint NOT NULL DEFAULT 0,
    rows_loaded    bigint NOT NULL DEFAULT 0,
    rows_unchanged bigint NOT NULL DEFAULT 0,
    rows_seen      bigint NOT NULL DEFAULT 0,
    rows_rejected  bigint NOT NULL DEFAULT 0,
    error_text     text,
    source_clock   timestamp,
    window_start   timestamp,
    watermark      timestamp,
    source_name    text,
    hashing        text,
    pages_done     integer[] NOT NULL DEFAULT '{}',
    run_key        uuid NOT NULL UNIQUE,
    CONSTRAINT counts_add_up CHECK (rows_extracted = rows_loaded + rows_unchanged + rows_seen + rows_rejected)
);
EXECUTE format('COMMENT ON TABLE etl_job_audit IS %L', mark);

-- Rows and events as they came, until their page is finished. The flow fills the first five columns.
CREATE TABLE stg_filenet_inbox (
    line_id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_key         uuid NOT NULL,
    run_kind        text NOT NULL,
    page_number     integer NOT NULL,
    source_row      text NOT NULL,
    is_repeat       boolean NOT NULL DEFAULT false,
    row_digest      text,
    verdict         text CHECK (verdict IN ('load', 'ignore', 'seen', 'reject')),
    reason          text,
    document_id     text,
    changed_at      timestamp,
    log_position    text COLLATE "C",
    change_sequence bigint,
    action          text,
    removes_row     boolean,
    is_partial      boolean NOT NULL DEFAULT false,
    is_deleted      boolean NOT NULL DEFAULT false,
    image           jsonb
);
CREATE INDEX ON stg_filenet_inbox (run_key, page_number);

CREATE TABLE stg_filenet_docs (
    row_digest          text PRIMARY KEY,
    run_id              bigint NOT NULL,
    change_sequence     bigint NOT NULL,
    document_natural_id text NOT NULL,
    document_title      text,
    mime_type           text,
    version_number      integer,
    created_by          text,
    date_created        timestamp,
    zaaknummer          text,
    afdeling            text,
    last_modified       timestamp NOT NULL,
    is_deleted          boolean NOT NULL,
    is_partial          boolean NOT NULL,
    document_hash_key   text NOT NULL,
    zaak_hash_key       text,
    link_hash_key       text,
    hashdiff            text,
    event               text,
    in_vault            boolean NOT NULL DEFAULT false
);
CREATE INDEX ON stg_filenet_docs (document_natural_id, last_modified);
CREATE INDEX ON stg_filenet_docs (document_natural_id, last_modified) WHERE event IS NOT NULL;
CREATE INDEX ON stg_filenet_docs (run_id) WHERE NOT in_vault;

CREATE TABLE stg_filenet_docs_errors (
    row_digest text PRIMARY KEY,
    run_id     bigint NOT NULL,
    source_row text NOT NULL,
    reason     text NOT NULL
);

CREATE TABLE hub_document (
    document_hash_key   text PRIMARY KEY,
    document_natural_id text NOT NULL UNIQUE,
    load_date           timestamptz NOT NULL,
    record_source       text NOT NULL
);

CREATE TABLE hub_zaak (
    zaak_hash_key text PRIMARY KEY,
    zaaknummer    text NOT NULL UNIQUE,
    load_date     timestamptz NOT NULL,
    record_source text NOT NULL
);

CREATE TABLE link_document_zaak (
    link_hash_key     text PRIMARY KEY,
    document_hash_key text NOT NULL,
    zaak_hash_key     text NOT NULL,
    load_date         timestamptz NOT NULL,
    record_source     text NOT NULL
);

CREATE TABLE sat_document_zaak_effectivity (
    link_hash_key     text NOT NULL,
    document_hash_key text NOT NULL,
    is_active         boolean NOT NULL,
    effective_from    timestamp NOT NULL,
    change_sequence   bigint NOT NULL,
    load_date         timestamptz NOT NULL,
    record_source     text NOT NULL,
    PRIMARY KEY (link_hash_key, load_date)
);
CREATE INDEX ON sat_document_zaak_effectivity (document_hash_key, effective_from);

CREATE TABLE sat_document_details (
    document_hash_key text NOT NULL,
    hashdiff          text NOT NULL,
    document_title    text,
    mime_type         text,
    version_number    integer,
    created_by        text,
    date_created      timestamp,
    afdeling          text,
    effective_from    timestamp NOT NULL,
    change_sequence   bigint NOT NULL,
    load_date         timestamptz NOT NULL,
    record_source     text NOT NULL,
    PRIMARY KEY (document_hash_key, load_date)
);

CREATE TABLE sat_document_status (
    document_hash_key text NOT NULL,
    is_deleted        boolean NOT NULL,
    effective_from    timestamp NOT NULL,
    change_sequence   bigint NOT NULL,
    load_date         timestamptz NOT NULL,
    record_source     text NOT NULL,
    PRIMARY KEY (document_hash_key, load_date)
);

-- Each state of each document, from valid_from up to but without valid_to.
CREATE VIEW document_history AS
SELECT hub.document_natural_id, period.valid_from, period.valid_to, status.is_deleted,
       details.document_title, details.mime_type, details.version_number, details.created_by, details.date_created,
       zaak.zaaknummer, details.afdeling, hub.document_hash_key
FROM hub_document hub
CROSS JOIN LATERAL (
    SELECT effective_from AS valid_from, lead(effective_from) OVER (ORDER BY effective_from) AS valid_to
    FROM (SELECT effective_from FROM sat_document_status WHERE document_hash_key = hub.document_hash_key
          UNION SELECT effective_from FROM sat_document_details WHERE document_hash_key = hub.document_hash_key
          UNION SELECT effective_from FROM sat_document_zaak_effectivity WHERE document_hash_key = hub.document_hash_key
    ) changes) period
CROSS JOIN LATERAL (
    SELECT is_deleted FROM sat_document_status
    WHERE document_hash_key = hub.document_hash_key AND effective_from <= period.valid_from
    ORDER BY effective_from DESC, change_sequence DESC, load_date DESC LIMIT 1) status
LEFT JOIN LATERAL (
    SELECT * FROM sat_document_details
    WHERE document_hash_key = hub.document_hash_key AND effective_from <= period.valid_from
    ORDER BY effective_from DESC, change_sequence DESC, load_date DESC LIMIT 1) details ON NOT status.is_deleted
LEFT JOIN LATERAL (
    SELECT zaaknummer
    FROM (SELECT DISTINCT ON (link_hash_key) link_hash_key, is_active FROM sat_document_zaak_effectivity
          WHERE document_hash_key = hub.document_hash_key AND effective_from <= period.valid_from
          ORDER BY link_hash_key, effective_from DESC, change_sequence DESC, load_date DESC) links
    JOIN link_document_zaak USING (link_hash_key)
    JOIN hub_zaak USING (zaak_hash_key)
    WHERE is_active) zaak ON true;

CREATE VIEW document_current AS
SELECT * FROM document_history WHERE valid_to IS NULL AND NOT is_deleted;

-- A view cannot take a parameter.
CREATE FUNCTION document_at(moment timestamp) RETURNS SETOF document_history LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT * FROM document_history
    WHERE valid_from <= moment AND (valid_to > moment OR valid_to IS NULL) AND NOT is_deleted;
END;

EXCEPTION WHEN duplicate_table OR duplicate_function THEN
    RAISE EXCEPTION 'Cannot create the vault in schema %: %. To drop it, use --replace (sql/vault/drop.sql)',
        current_schema(), SQLERRM;
END $install$;
