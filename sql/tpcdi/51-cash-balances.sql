-- FactCashBalances: each account's running balance at the end of every day with transactions.

CREATE FUNCTION tpcdi_load_cash_balances() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    this_batch integer := tpcdi_batch();
    lookup_date date := tpcdi_lookup_date();
BEGIN
    INSERT INTO FactCashBalances
    SELECT SK_CustomerID,
           coalesce(SK_AccountID, tpcdi_unknown('CashTransaction.txt', line, CT_CA_ID, 'DimAccount on that day')::bigint),
           coalesce(SK_DateID, tpcdi_unknown('CashTransaction.txt', line, day, 'DimDate')::integer),
           coalesce(opening.Cash, 0) + running_total,
           this_batch
    FROM (
        SELECT CT_CA_ID, day, min(source_line) AS line,
               sum(sum(CT_AMT)) OVER (PARTITION BY CT_CA_ID ORDER BY day ROWS UNBOUNDED PRECEDING) AS running_total
        FROM (SELECT *, coalesce(lookup_date, CT_DTS::date) AS day FROM tpcdi_stage_cash) cash
        GROUP BY CT_CA_ID, day
    ) daily
    -- The balance runs by account, across all of its versions.
    LEFT JOIN (
        SELECT DISTINCT ON (AccountID) AccountID, Cash
        FROM FactCashBalances f JOIN DimAccount USING (SK_AccountID)
        WHERE AccountID IN (SELECT CT_CA_ID FROM tpcdi_stage_cash) AND this_batch > 1
        ORDER BY AccountID, f.BatchID DESC, SK_DateID DESC
    ) opening ON opening.AccountID = CT_CA_ID
    LEFT JOIN DimAccount a ON a.AccountID = CT_CA_ID AND tpcdi_covers(EffectiveDate, EndDate, day)
    LEFT JOIN DimDate ON DateValue = day;
    ANALYZE FactCashBalances;
END $$;
