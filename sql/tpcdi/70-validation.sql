-- The counts that a run reports to DImessages: after each batch (validation), and from another connection while
-- the incremental batches load (visibility).

-- A query that leaves out a row or the total column does not pay for those counts.
CREATE VIEW tpcdi_counts (source, measure, total) AS
SELECT 'DimAccount', 'Row count', (SELECT count(*) FROM DimAccount)
UNION ALL SELECT 'DimBroker', 'Row count', (SELECT count(*) FROM DimBroker)
UNION ALL SELECT 'DimCompany', 'Row count', (SELECT count(*) FROM DimCompany)
UNION ALL SELECT 'DimCustomer', 'Row count', (SELECT count(*) FROM DimCustomer)
UNION ALL SELECT 'DimDate', 'Row count', (SELECT count(*) FROM DimDate)
UNION ALL SELECT 'DimSecurity', 'Row count', (SELECT count(*) FROM DimSecurity)
UNION ALL SELECT 'DimTime', 'Row count', (SELECT count(*) FROM DimTime)
UNION ALL SELECT 'DimTrade', 'Row count', (SELECT count(*) FROM DimTrade)
UNION ALL SELECT 'FactCashBalances', 'Row count', (SELECT count(*) FROM FactCashBalances)
UNION ALL SELECT 'FactHoldings', 'Row count', (SELECT count(*) FROM FactHoldings)
UNION ALL SELECT 'FactMarketHistory', 'Row count', (SELECT count(*) FROM FactMarketHistory)
UNION ALL SELECT 'FactWatches', 'Row count', (SELECT count(*) FROM FactWatches)
UNION ALL SELECT 'Financial', 'Row count', (SELECT count(*) FROM Financial)
UNION ALL SELECT 'Industry', 'Row count', (SELECT count(*) FROM Industry)
UNION ALL SELECT 'Prospect', 'Row count', (SELECT count(*) FROM Prospect)
UNION ALL SELECT 'StatusType', 'Row count', (SELECT count(*) FROM StatusType)
UNION ALL SELECT 'TaxRate', 'Row count', (SELECT count(*) FROM TaxRate)
UNION ALL SELECT 'TradeType', 'Row count', (SELECT count(*) FROM TradeType)
UNION ALL SELECT 'FactCashBalances', 'Row count joined', (
    SELECT count(*)
    FROM FactCashBalances f
    JOIN DimAccount a ON a.SK_AccountID = f.SK_AccountID
    JOIN DimBroker b ON b.SK_BrokerID = a.SK_BrokerID
    JOIN DimCustomer c ON c.SK_CustomerID = f.SK_CustomerID
    JOIN DimDate d ON d.SK_DateID = f.SK_DateID)
UNION ALL SELECT 'FactHoldings', 'Row count joined', (
    SELECT count(*)
    FROM FactHoldings f
    JOIN DimAccount a ON a.SK_AccountID = f.SK_AccountID
    JOIN DimBroker b ON b.SK_BrokerID = a.SK_BrokerID
    JOIN DimCustomer c ON c.SK_CustomerID = f.SK_CustomerID
    JOIN DimDate d ON d.SK_DateID = f.SK_DateID
    JOIN DimTime t ON t.SK_TimeID = f.SK_TimeID
    JOIN DimCompany m ON m.SK_CompanyID = f.SK_CompanyID
    JOIN DimSecurity s ON s.SK_SecurityID = f.SK_SecurityID)
UNION ALL SELECT 'FactMarketHistory', 'Row count joined', (
    SELECT count(*)
    FROM FactMarketHistory f
    JOIN DimDate d ON d.SK_DateID = f.SK_DateID
    JOIN DimCompany m ON m.SK_CompanyID = f.SK_CompanyID
    JOIN DimSecurity s ON s.SK_SecurityID = f.SK_SecurityID)
UNION ALL SELECT 'FactWatches', 'Row count joined', (
    SELECT count(*)
    FROM FactWatches f
    JOIN DimCustomer c ON c.SK_CustomerID = f.SK_CustomerID
    JOIN DimDate d ON d.SK_DateID = f.SK_DateID_DatePlaced
    JOIN DimSecurity s ON s.SK_SecurityID = f.SK_SecurityID)
UNION ALL SELECT 'DimCustomer', 'Inactive customers', (
    SELECT count(*) FROM DimCustomer WHERE IsCurrent AND Status = 'Inactive')
UNION ALL SELECT 'FactWatches', 'Inactive watches', (SELECT count(SK_DateID_DateRemoved) FROM FactWatches);

-- PostgreSQL never runs the query of an INSERT in parallel, but it does a RETURN QUERY in a function that the INSERT
-- calls. STABLE gives every count the snapshot of that INSERT. Hash joins stay linear even when a table has grown
-- since it was last analysed.
CREATE FUNCTION tpcdi_count(measures text[]) RETURNS TABLE (source text, measure text, total bigint)
LANGUAGE plpgsql STABLE SET jit = off SET work_mem = '128MB' SET enable_nestloop = off SET enable_mergejoin = off AS $$
BEGIN
    RETURN QUERY SELECT c.* FROM tpcdi_counts c WHERE c.measure = ANY (measures);
END
$$;

CREATE FUNCTION tpcdi_report(batch integer, message_type text, measures text[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    reported_at timestamp := clock_timestamp() AT TIME ZONE 'UTC';
BEGIN
    INSERT INTO DImessages (MessageDateAndTime, BatchID, MessageSource, MessageText, MessageType, MessageData)
    SELECT reported_at, batch, source, measure, message_type, total FROM tpcdi_count(measures);
END
$$;

CREATE FUNCTION tpcdi_validate(batch integer) RETURNS void
LANGUAGE sql AS $$
    SELECT tpcdi_report(batch, 'Validation', ARRAY(SELECT DISTINCT measure FROM tpcdi_counts))
$$;

-- The audit orders executions by their timestamps, so a later timestamp must come with a later snapshot: both are
-- taken under the lock. Call it at READ COMMITTED, since a stricter level fixes the snapshot before the lock.
CREATE FUNCTION tpcdi_visibility(kind integer) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF kind IS NULL OR kind NOT IN (1, 2) THEN
        RAISE EXCEPTION 'Invalid visibility kind [%]: expected 1 or 2', kind;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('tpcdi_visibility'), hashtext(current_schema()));
    PERFORM tpcdi_report(
        (SELECT coalesce(max(BatchID), 0) FROM DImessages),
        'Visibility_' || kind,
        CASE kind WHEN 1 THEN ARRAY['Row count', 'Row count joined'] ELSE ARRAY['Row count'] END);
END
$$;
