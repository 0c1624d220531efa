-- Checks on the run's own records: the Audit table, and the validation and visibility reports in DImessages.

CREATE VIEW tpcdi_audit_audit_table (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('Audit')
UNION ALL
SELECT 'sources', NULL,
       array_agg(DISTINCT DataSet::text) @> ARRAY[
           'Batch', 'DimAccount', 'DimBroker', 'DimCompany', 'DimCustomer', 'DimSecurity', 'DimTrade', 'FactHoldings',
           'FactMarketHistory', 'FactWatches', 'Financial', 'Generator', 'Prospect'],
       'The audit files of all 13 data sets were loaded'
FROM Audit;

CREATE VIEW tpcdi_audit_dimessages (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('DImessages', '{0,1,2,3}')
UNION ALL
SELECT 'validation reports', b, count(r.kind) = 24, 'The batch has 24 Validation rows'
FROM generate_series(0, 3) b LEFT JOIN tpcdi_audit_reports r ON r.kind = 'Validation' AND r.batch = b
GROUP BY b
UNION ALL
SELECT 'Phase complete records', NULL, array_agg(BatchID ORDER BY BatchID) = '{0,1,2,3}',
       'Batches 0 to 3 have one phase complete record each'
FROM DImessages WHERE MessageType = 'PCR'
UNION ALL
SELECT 'sources', NULL, array_agg(DISTINCT source::text) @> ARRAY(SELECT source FROM tpcdi_counts),
       'Every table has Validation rows'
FROM tpcdi_audit_reports WHERE kind = 'Validation'
UNION ALL
SELECT 'initial condition', NULL, every((total = 0) IS TRUE), 'All counts were 0 before the first batch'
FROM tpcdi_audit_reports WHERE kind = 'Validation' AND batch = 0;

CREATE VIEW tpcdi_audit_batch (name, batch, ok, description) AS
SELECT 'row count: ' || source, batch, tpcdi_audit_growth(source, batch) >= 0,
       'The reported rows are no fewer than after the batch before'
FROM tpcdi_counts, tpcdi_audit_windows WHERE measure = 'Row count'
UNION ALL
SELECT 'joined row count: ' || source, batch,
       tpcdi_audit_reported(source, batch, measure) = tpcdi_audit_reported(source, batch),
       'Every reported row joined to its dimensions'
FROM tpcdi_counts, tpcdi_audit_windows WHERE measure = 'Row count joined';

-- Every execution must have reported every table, and Visibility_1 must have run twice: in batch 2 and for the audit.
CREATE VIEW tpcdi_audit_data_visibility (name, batch, ok, description) AS
WITH executions AS (
    SELECT DISTINCT kind, reported_at FROM tpcdi_audit_reports WHERE kind <> 'Validation'
), readings AS (
    SELECT t.source, e.kind,
           max(r.total) FILTER (WHERE r.measure = 'Row count') AS plain,
           max(r.total) FILTER (WHERE r.measure = 'Row count joined') AS joined,
           lag(max(r.total) FILTER (WHERE r.measure = 'Row count'), 1, 0::numeric)
               OVER (PARTITION BY t.source ORDER BY e.reported_at) AS previous
    FROM (SELECT DISTINCT source FROM tpcdi_counts) t
    CROSS JOIN executions e
    LEFT JOIN tpcdi_audit_reports r ON (r.source, r.kind, r.reported_at) = (t.source, e.kind, e.reported_at)
    GROUP BY t.source, e.kind, e.reported_at
), verdicts AS (
    SELECT source,
           every((plain >= previous) IS TRUE) AS never_fell,
           every((joined >= plain) IS TRUE) FILTER (WHERE kind = 'Visibility_1') AS all_joined
    FROM readings
    GROUP BY source
    HAVING count(*) FILTER (WHERE kind = 'Visibility_1') >= 2
)
SELECT 'row counts: ' || source, NULL::integer, never_fell, 'Another connection never saw the row count fall'
FROM tpcdi_counts LEFT JOIN verdicts USING (source) WHERE measure = 'Row count'
UNION ALL
SELECT 'joined row counts: ' || source, NULL, all_joined, 'Another connection never saw a row without its dimensions'
FROM tpcdi_counts LEFT JOIN verdicts USING (source) WHERE measure = 'Row count joined';
