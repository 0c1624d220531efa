-- What the audit's subjects share. A subject is a view of (name, batch, ok, description), one row for each check.
-- ok is NULL where a check has nothing to go on (no message, no Audit row, an empty table), and that is a failure too.
-- every() skips NULLs, so a condition that can be NULL for a bad row ends in IS TRUE.

CREATE VIEW tpcdi_audit_windows (batch, first_day, last_day) AS
SELECT batch, min(Date) FILTER (WHERE Attribute = 'FirstDay'), max(Date) FILTER (WHERE Attribute = 'LastDay')
FROM generate_series(1, 3) batch
LEFT JOIN Audit ON DataSet = 'Batch' AND BatchID = batch
GROUP BY batch;

-- What the generator's audit files state for one batch. FINWIRE states its figures once for each file.
CREATE FUNCTION tpcdi_audit_stated(figure text, batch integer) RETURNS numeric
LANGUAGE sql STABLE AS $$
    SELECT sum(Value) FROM Audit WHERE Attribute = figure AND BatchID = batch
$$;

CREATE FUNCTION tpcdi_audit_stated_through(figure text, last_batch integer) RETURNS numeric
LANGUAGE sql STABLE AS $$
    SELECT sum(stated)
    FROM generate_series(1, last_batch) batch, tpcdi_audit_stated(figure, batch) stated
    HAVING count(stated) = last_batch
$$;

CREATE VIEW tpcdi_audit_reports (kind, batch, reported_at, source, measure, total) AS
SELECT MessageType, BatchID, MessageDateAndTime, MessageSource, MessageText,
       CASE WHEN MessageData ~ '^[0-9]+$' THEN MessageData::numeric END
FROM DImessages
WHERE MessageType IN ('Validation', 'Visibility_1', 'Visibility_2');

-- What validation reported after a batch; NULL unless it did so exactly once.
CREATE FUNCTION tpcdi_audit_reported(subject text, batch integer, measure text DEFAULT 'Row count') RETURNS numeric
LANGUAGE sql STABLE AS $$
    SELECT max(r.total)
    FROM tpcdi_audit_reports r
    WHERE r.kind = 'Validation' AND (r.source, r.batch, r.measure) = ($1, $2, $3)
    HAVING count(*) = 1
$$;

CREATE FUNCTION tpcdi_audit_growth(subject text, batch integer) RETURNS numeric
LANGUAGE sql STABLE AS $$
    SELECT tpcdi_audit_reported(subject, batch) - tpcdi_audit_reported(subject, batch - 1)
$$;

CREATE VIEW tpcdi_audit_alerts (batch, source, alert) AS
SELECT BatchID, MessageSource, MessageText FROM DImessages WHERE MessageType = 'Alert';

CREATE FUNCTION tpcdi_audit_batches(subject regclass, expected integer[] DEFAULT '{1,2,3}')
RETURNS TABLE (name text, batch integer, ok boolean, description text)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY EXECUTE format(
        $q$ SELECT 'batches', NULL::integer,
                   ARRAY(SELECT DISTINCT BatchID FROM %s WHERE BatchID IS NOT NULL ORDER BY 1) = $1,
                   'The BatchIDs are exactly ' || array_to_string($1, ', ') $q$, subject)
    USING expected;
END
$$;

CREATE FUNCTION tpcdi_audit_added_rows(subject text, figure text)
RETURNS TABLE (name text, batch integer, ok boolean, description text)
LANGUAGE sql STABLE AS $$
    SELECT 'row count', w.batch, tpcdi_audit_growth(subject, w.batch) = tpcdi_audit_stated(figure, w.batch),
           'The reported rows grew by ' || figure
    FROM tpcdi_audit_windows w
$$;

-- One check for each dimension: the version that a row points to has started by the date in the row's start_column
-- and, if there is an end_column, has not ended before the date in that.
CREATE FUNCTION tpcdi_audit_keys(subject regclass, start_column text, end_column text, dimensions text[])
RETURNS TABLE (name text, batch integer, ok boolean, description text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    dimension text;
BEGIN
    FOREACH dimension IN ARRAY dimensions LOOP
        RETURN QUERY EXECUTE format(
            $q$ SELECT %1$L, NULL::integer, every((v.EffectiveDate <= r.%4$s AND %5$s) IS TRUE), %6$L
                FROM %2$s r LEFT JOIN %3$s v USING (%1$s) $q$,
            'SK_' || substr(dimension, 4) || 'ID', subject, dimension, start_column,
            coalesce('v.EndDate >= r.' || end_column, 'true'),
            'Every row points to a ' || dimension || ' version that '
                || CASE WHEN end_column IS NULL THEN 'had started by its date' ELSE 'covers its dates' END);
    END LOOP;
END
$$;

-- The subject has a column named day, which lags that many days behind its batch.
CREATE FUNCTION tpcdi_audit_days(subject regclass, days_behind integer DEFAULT 0)
RETURNS TABLE (name text, batch integer, ok boolean, description text)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY EXECUTE format(
        $q$ SELECT 'SK_DateID', w.batch, r.dated AND r.earliest + $1 >= w.first_day AND r.latest + $1 <= w.last_day,
                   'The batch''s rows are dated within its window'
                       || CASE WHEN $1 > 0 THEN ', less ' || $1 || ' day' ELSE '' END
            FROM tpcdi_audit_windows w
            LEFT JOIN (SELECT BatchID, every(day IS NOT NULL) AS dated, min(day) AS earliest, max(day) AS latest
                       FROM %s GROUP BY BatchID) r ON r.BatchID = w.batch $q$, subject)
    USING days_behind;
END
$$;

CREATE VIEW tpcdi_audit_versions (dimension, sk, natural_key, Status, IsCurrent, BatchID, EffectiveDate, EndDate) AS
SELECT 'DimAccount', SK_AccountID, AccountID::text, Status, IsCurrent, BatchID, EffectiveDate, EndDate FROM DimAccount
UNION ALL
SELECT 'DimCompany', SK_CompanyID, CompanyID::text, Status, IsCurrent, BatchID, EffectiveDate, EndDate FROM DimCompany
UNION ALL
SELECT 'DimCustomer', SK_CustomerID, CustomerID::text, Status, IsCurrent, BatchID, EffectiveDate, EndDate FROM DimCustomer
UNION ALL
SELECT 'DimSecurity', SK_SecurityID, Symbol::text, Status, IsCurrent, BatchID, EffectiveDate, EndDate FROM DimSecurity;

-- The checks of a dimension that keeps history, given the batches that write to it.
CREATE FUNCTION tpcdi_audit_history(subject text, batches integer[])
RETURNS TABLE (name text, batch integer, ok boolean, description text)
LANGUAGE sql STABLE AS $$
    WITH versions AS (
        SELECT *, EndDate = DATE '9999-12-31' AS is_open,
               max(EndDate) OVER (PARTITION BY natural_key COLLATE "C" ORDER BY EffectiveDate, EndDate DESC
                                  ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS covered_until
        FROM tpcdi_audit_versions WHERE dimension = subject
    ), starts AS (
        SELECT natural_key, EffectiveDate, count(*) AS starting FROM versions GROUP BY natural_key, EffectiveDate
    )
    SELECT * FROM tpcdi_audit_batches(subject::regclass, batches)
    UNION ALL
    SELECT 'distinct keys', NULL, count(DISTINCT sk) = nullif(count(*), 0), 'Surrogate keys are unique' FROM versions
    UNION ALL
    SELECT 'EndDate', NULL, every((v.is_open OR s.starting = 1) IS TRUE),
           'A version ends on 9999-12-31, or where exactly one version of its key starts'
    FROM versions v LEFT JOIN starts s ON s.natural_key = v.natural_key AND s.EffectiveDate = v.EndDate
    UNION ALL
    SELECT 'Overlap', NULL, every(covered_until IS NULL OR covered_until <= EffectiveDate),
           'No version starts inside another of its key'
    FROM versions
    UNION ALL
    SELECT 'End of Time', NULL, every(open_versions = 1), 'Each key has exactly one version that ends on 9999-12-31'
    FROM (SELECT count(*) FILTER (WHERE is_open) AS open_versions FROM versions GROUP BY natural_key) keys
    UNION ALL
    SELECT 'consolidation', NULL, every(EffectiveDate <> EndDate), 'No version ends on the day it starts' FROM versions
    UNION ALL
    SELECT 'IsCurrent', NULL, every(IsCurrent = is_open), 'The current versions are those that end on 9999-12-31'
    FROM versions
    UNION ALL
    SELECT 'Status', NULL, every(Status IN ('Active', 'Inactive')), 'Status is Active or Inactive' FROM versions
    UNION ALL
    SELECT 'EffectiveDate', w.batch,
           w.first_day <= w.last_day AND NOT EXISTS (
               SELECT FROM versions v
               WHERE v.BatchID = w.batch AND v.EffectiveDate NOT BETWEEN w.first_day AND w.last_day),
           'The batch''s versions start within its window'
    FROM tpcdi_audit_windows w
$$;
