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
    END IF;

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
    WHERE W_ACTION = 'ACTV';
    ANALYZE FactWatches;
END $$;
