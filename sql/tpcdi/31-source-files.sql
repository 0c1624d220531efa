-- Which files a run needs, where each goes, and how it is known to be whole.

CREATE TABLE tpcdi_source (
    file_name text,
    first_batch integer,
    last_batch integer,
    -- Chooses the flow's reader.
    format text,
    target regclass,
    -- A whole file has this many rows, or as many as these attributes of its audit file add up to.
    fixed_rows integer,
    counted_by text[]
);

INSERT INTO tpcdi_source VALUES
    ('BatchDate.txt',       1, 3, 'pipes',   'tpcdi_stage_batch_date',    1,     NULL),
    ('Date.txt',            1, 1, 'pipes',   'DimDate',                   25933, '{}'),
    ('Time.txt',            1, 1, 'pipes',   'DimTime',                   86400, '{}'),
    ('Industry.txt',        1, 1, 'pipes',   'Industry',                  102,   '{}'),
    ('StatusType.txt',      1, 1, 'pipes',   'StatusType',                6,     '{}'),
    ('TaxRate.txt',         1, 1, 'pipes',   'TaxRate',                   320,   '{}'),
    ('TradeType.txt',       1, 1, 'pipes',   'TradeType',                 5,     '{}'),
    ('HR.csv',              1, 1, 'commas',  'tpcdi_stage_employee',      NULL,  '{HR_BROKERS}'),
    ('FINWIRE',             1, 1, 'finwire', 'tpcdi_stage_finwire',       NULL,  '{FW_CMP,FW_SEC,FW_FIN}'),
    ('CustomerMgmt.xml',    1, 1, 'xml',     'tpcdi_stage_action',        NULL,  '{}'),
    ('TradeHistory.txt',    1, 1, 'pipes',   'tpcdi_stage_trade_history', NULL,  '{TH_Records}'),
    ('Customer.txt',        2, 3, 'pipes',   'tpcdi_stage_customer',      NULL,  '{C_NEW,C_UPDCUST,C_INACT}'),
    ('Account.txt',         2, 3, 'pipes',   'tpcdi_stage_account',       NULL,  '{CA_ADDACCT,CA_UPDACCT,CA_CLOSEACCT}'),
    ('Prospect.csv',        1, 3, 'commas',  'tpcdi_stage_prospect',      NULL,  '{P_RECORDS}'),
    ('Trade.txt',           1, 3, 'pipes',   'tpcdi_stage_trade',         NULL,  '{T_Records}'),
    ('HoldingHistory.txt',  1, 3, 'pipes',   'tpcdi_stage_holding',       NULL,  '{HH_RECORDS}'),
    ('CashTransaction.txt', 1, 3, 'pipes',   'tpcdi_stage_cash',          NULL,  '{CT_Records}'),
    ('DailyMarket.txt',     1, 3, 'pipes',   'tpcdi_stage_market',        NULL,  '{DM_RECORDS}'),
    ('WatchHistory.txt',    1, 3, 'pipes',   'tpcdi_stage_watch',         NULL,  '{WH_RECORDS}');

CREATE TABLE tpcdi_found_file AS
SELECT path, size FROM jsonb_to_recordset(current_setting('tpcdi.files')::jsonb) AS listing (path text, size bigint);

-- Every file of the run. FINWIRE has one for each quarter from the first that is there to the last.
CREATE TABLE tpcdi_file AS
WITH finwire_quarter AS (
    SELECT substr(path, 15, 4)::integer * 4 + substr(path, 20, 1)::integer - 1 AS number
    FROM tpcdi_found_file
    WHERE path ~ '^Batch1/FINWIRE\d{4}Q[1-4](_audit\.csv){0,1}$'
), data_file AS (
    SELECT batch, s.*, format('Batch%s/%s%s', batch, file_name, quarter.name) AS path
    FROM tpcdi_source s
    CROSS JOIN generate_series(first_batch, last_batch) batch
    LEFT JOIN (
        SELECT number / 4 || 'Q' || number % 4 + 1 AS name
        FROM generate_series((SELECT min(number) FROM finwire_quarter), (SELECT max(number) FROM finwire_quarter)) number
    ) quarter ON format = 'finwire'
), audited AS (
    SELECT *, CASE WHEN counted_by IS NOT NULL THEN split_part(path, '.', 1) || '_audit.csv' END AS audit_path
    FROM data_file
), audit_file (batch, path) AS (
    SELECT batch, audit_path FROM audited WHERE audit_path IS NOT NULL
    UNION ALL SELECT batch, format('Batch%s_audit.csv', batch) FROM generate_series(1, 3) batch
    UNION ALL SELECT 1, 'Generator_audit.csv'
)
SELECT batch, path, format, target, fixed_rows, counted_by, audit_path FROM audited
UNION ALL
SELECT batch, path, 'audit', 'tpcdi_stage_audit', NULL, NULL, NULL FROM audit_file;

DO $$
DECLARE
    missing text[] := ARRAY(
        SELECT path FROM tpcdi_file WHERE path NOT IN (SELECT path FROM tpcdi_found_file)
        ORDER BY format = 'audit', batch, path);
    directory text := (
        SELECT min(format('Batch%s', batch)) FROM generate_series(1, 3) batch
        WHERE NOT EXISTS (SELECT FROM tpcdi_found_file WHERE path LIKE format('Batch%s/%%', batch)));
BEGIN
    IF directory IS NOT NULL THEN
        RAISE EXCEPTION '%: the directory is missing or empty. The data directory must hold Batch1, Batch2 and Batch3',
            directory;
    ELSIF cardinality(missing) > 0 THEN
        RAISE EXCEPTION '%: the file is missing%', missing[1],
            CASE cardinality(missing) WHEN 1 THEN '' ELSE format(' (%s files are missing in all)', cardinality(missing)) END;
    END IF;
END $$;

-- Empties the staging tables for a batch, and lists its files: the largest first, so that tasks finish together.
CREATE FUNCTION tpcdi_begin_batch(this_run text, next_batch integer)
RETURNS TABLE (path text, name text, format text, target text, fields text, line_column text)
LANGUAGE plpgsql SET lock_timeout = '2min' AS $$
BEGIN
    PERFORM tpcdi_check_run(this_run);
    UPDATE tpcdi_run SET batch = next_batch, batch_date = NULL, source_rows = NULL WHERE batch < next_batch;
    IF FOUND THEN
        EXECUTE (SELECT 'TRUNCATE ' || string_agg(s.target::text, ', ') FROM tpcdi_source s
                 WHERE s.target::text LIKE 'tpcdi\_stage\_%');
    END IF;
    RETURN QUERY
    SELECT f.path, regexp_replace(f.path, '.*/', ''), f.format, f.target::text, layout.fields, layout.line_column
    FROM tpcdi_file f
    JOIN tpcdi_found_file found_file USING (path)
    CROSS JOIN LATERAL (
        SELECT string_agg(attname, ',' ORDER BY attnum)
                   FILTER (WHERE attname NOT LIKE 'source\_%' AND (next_batch > 1 OR attname NOT LIKE 'cdc\_%')) AS fields,
               coalesce(min(attname::text) FILTER (WHERE attname = 'source_line'), '') AS line_column
        FROM pg_attribute WHERE attrelid = f.target AND attnum > 0
    ) layout
    WHERE f.batch = next_batch
    ORDER BY found_file.size DESC, f.path;
END $$;

-- The rows that each of the batch's files gave, and how many of them its audit file counts.
CREATE FUNCTION tpcdi_staged_rows() RETURNS TABLE (path text, staged bigint, counted bigint) LANGUAGE plpgsql AS $$
DECLARE
    file record;
BEGIN
    FOR file IN SELECT * FROM tpcdi_file WHERE batch = tpcdi_batch() AND format NOT IN ('audit', 'finwire') LOOP
        path := file.path;
        EXECUTE format('SELECT count(*) FROM %s', file.target) INTO staged;
        counted := CASE WHEN path LIKE '%/HR.csv' THEN (SELECT count(*) FROM tpcdi_broker_change) ELSE staged END;
        RETURN NEXT;
    END LOOP;
    RETURN QUERY SELECT source_file COLLATE "default", count(*), count(*) FROM tpcdi_stage_finwire GROUP BY source_file;
END $$;

-- A file that was cut off at the end of a line parses well, and only its row count gives it away.
CREATE FUNCTION tpcdi_check_staging() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    file record;
    total bigint := 0;
BEGIN
    FOR file IN
        SELECT f.*, coalesce(staged, 0) AS staged, coalesce(counted, 0) AS counted,
               coalesce(f.fixed_rows, (SELECT sum(Value) FROM tpcdi_stage_audit a
                                       WHERE a.source_file = f.audit_path AND a.Attribute = ANY (f.counted_by))) AS expected
        FROM tpcdi_file f LEFT JOIN tpcdi_staged_rows() USING (path)
        WHERE f.batch = tpcdi_batch() AND f.format <> 'audit'
        ORDER BY f.path
    LOOP
        IF file.expected IS NULL AND cardinality(file.counted_by) > 0 THEN
            RAISE EXCEPTION '%: the file is truncated: it has no row for %', file.audit_path, file.counted_by[1];
        ELSIF file.counted < file.expected THEN
            RAISE EXCEPTION '%: the file is truncated: it ends after line %, with % of the % records that % calls for',
                file.path, file.staged, file.counted, file.expected,
                CASE WHEN file.fixed_rows IS NULL THEN file.audit_path ELSE 'TPC-DI' END;
        END IF;
        total := total + file.staged;
    END LOOP;

    IF (SELECT count(*) FROM tpcdi_stage_batch_date) > 1 THEN
        RAISE EXCEPTION 'Batch%/BatchDate.txt: Line 2: a batch has one date', tpcdi_batch();
    END IF;
    -- The batch's date is not one of its rows.
    UPDATE tpcdi_run r
    SET batch_date = d.batch_date, lookup_date = CASE WHEN r.batch > 1 THEN d.batch_date END, source_rows = total - 1
    FROM tpcdi_stage_batch_date d;
    EXECUTE (SELECT 'ANALYZE tpcdi_run, ' || string_agg(DISTINCT target::text, ', ') FROM tpcdi_source
             WHERE tpcdi_batch() <= last_batch OR target::text LIKE 'tpcdi\_stage\_%');
    PERFORM tpcdi_check_references();
END $$;
