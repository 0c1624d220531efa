-- FactWatches. A cancellation closes the watch that its customer placed on its symbol before it, under whichever
-- versions of the two.

CREATE VIEW tpcdi_cancellation AS
SELECT W_C_ID, W_S_SYMB, source_line AS line,
       lag(source_line, 1, 0) OVER (PARTITION BY W_C_ID, W_S_SYMB COLLATE "C" ORDER BY source_line) AS previous_line,
       coalesce(SK_DateID, tpcdi_unknown('WatchHistory.txt', source_line, W_DTS, 'DimDate')::integer) AS removed
FROM tpcdi_stage_watch LEFT JOIN DimDate ON DateValue = W_DTS::date
WHERE W_ACTION = 'CNCL';

CREATE FUNCTION tpcdi_load_watches() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    this_batch integer := tpcdi_batch();
    lookup_date date := tpcdi_lookup_date();
    closed_earlier bigint := 0;
    closed_new bigint;
BEGIN
    IF this_batch > 1 THEN
        WITH cancelled AS MATERIALIZED (
            SELECT SK_CustomerID, SK_SecurityID, removed
            FROM tpcdi_cancellation JOIN DimCustomer ON CustomerID = W_C_ID JOIN DimSecurity ON Symbol = W_S_SYMB
            WHERE previous_line = 0
        )
        UPDATE FactWatches f SET SK_DateID_DateRemoved = removed, BatchID = this_batch
        FROM cancelled c
        WHERE (f.SK_CustomerID, f.SK_SecurityID) = (c.SK_CustomerID, c.SK_SecurityID) AND SK_DateID_DateRemoved IS NULL;
        GET DIAGNOSTICS closed_earlier = ROW_COUNT;
    END IF;

    WITH placed AS (
        INSERT INTO FactWatches
        SELECT coalesce(SK_CustomerID, tpcdi_unknown('WatchHistory.txt', source_line, w.W_C_ID, 'DimCustomer on that day')::bigint),
               coalesce(SK_SecurityID, tpcdi_unknown('WatchHistory.txt', source_line, w.W_S_SYMB, 'DimSecurity on that day')::bigint),
               coalesce(SK_DateID, tpcdi_unknown('WatchHistory.txt', source_line, W_DTS, 'DimDate')::integer),
               removed, this_batch
        FROM tpcdi_stage_watch w
        LEFT JOIN tpcdi_cancellation x ON (x.W_C_ID, x.W_S_SYMB) = (w.W_C_ID, w.W_S_SYMB)
            AND source_line BETWEEN previous_line AND line
        LEFT JOIN DimCustomer c ON CustomerID = w.W_C_ID
            AND tpcdi_covers(c.EffectiveDate, c.EndDate, coalesce(lookup_date, W_DTS::date))
        LEFT JOIN DimSecurity s ON Symbol = w.W_S_SYMB
            AND tpcdi_covers(s.EffectiveDate, s.EndDate, coalesce(lookup_date, W_DTS::date))
        LEFT JOIN DimDate ON DateValue = W_DTS::date
        WHERE W_ACTION = 'ACTV'
        RETURNING SK_DateID_DateRemoved AS removed
    )
    SELECT count(removed) INTO closed_new FROM placed;

    -- Finding the line takes much longer than noticing that there is one.
    IF closed_earlier + closed_new < (SELECT count(*) FROM tpcdi_stage_watch WHERE W_ACTION = 'CNCL') THEN
        PERFORM tpcdi_unknown('WatchHistory.txt', line, W_C_ID || '|' || W_S_SYMB, 'FactWatches as an open watch')
        FROM tpcdi_cancellation x
        WHERE NOT EXISTS (
            SELECT FROM tpcdi_stage_watch w
            WHERE (w.W_C_ID, w.W_S_SYMB, w.W_ACTION) = (x.W_C_ID, x.W_S_SYMB, 'ACTV') AND source_line BETWEEN previous_line AND line
        ) AND NOT EXISTS (
            SELECT FROM FactWatches f JOIN DimCustomer USING (SK_CustomerID) JOIN DimSecurity USING (SK_SecurityID)
            WHERE (CustomerID, Symbol, SK_DateID_DateRemoved, f.BatchID, previous_line) = (W_C_ID, W_S_SYMB, removed, this_batch, 0)
        );
    END IF;
    ANALYZE FactWatches;
END $$;
