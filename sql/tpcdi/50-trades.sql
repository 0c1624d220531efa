-- DimTrade and FactHoldings.

-- Each trade of the batch in its last state, with the times at which it was created and closed in this batch.
CREATE VIEW tpcdi_trade AS
SELECT t.*, CASE WHEN T_TT_ID IN ('TMB', 'TMS') THEN submitted_at ELSE pending_at END AS created_at, closed_at
FROM tpcdi_stage_trade t
LEFT JOIN (
    SELECT TH_T_ID,
           min(TH_DTS) FILTER (WHERE TH_ST_ID = 'PNDG') AS pending_at,
           min(TH_DTS) FILTER (WHERE TH_ST_ID = 'SBMT') AS submitted_at,
           max(TH_DTS) FILTER (WHERE TH_ST_ID IN ('CMPT', 'CNCL')) AS closed_at
    FROM tpcdi_stage_trade_history
    GROUP BY TH_T_ID
) history ON TH_T_ID = T_ID
WHERE tpcdi_batch() = 1
UNION ALL
(SELECT DISTINCT ON (T_ID) t.*, min(T_DTS) FILTER (WHERE cdc_flag = 'I') OVER (PARTITION BY T_ID),
        CASE WHEN T_ST_ID IN ('CMPT', 'CNCL') THEN T_DTS END
 FROM tpcdi_stage_trade t
 WHERE tpcdi_batch() > 1
 ORDER BY T_ID, source_line DESC);

-- A trade keeps the keys of the day on which it was created. Its BatchID follows its last change, as the audit wants.
CREATE FUNCTION tpcdi_merge_trades(this_batch integer, lookup_date date) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    MERGE INTO DimTrade d
    USING (
        SELECT t.*, SK_AccountID, SK_CustomerID, SK_BrokerID, SK_SecurityID, SK_CompanyID,
               create_date.SK_DateID AS create_date, create_time.SK_TimeID AS create_time,
               CASE WHEN closed_at IS NOT NULL THEN coalesce(close_date.SK_DateID,
                   tpcdi_unknown('Trade.txt', source_line, closed_at, 'DimDate')::integer) END AS close_date,
               close_time.SK_TimeID AS close_time,
               coalesce(ST_NAME, tpcdi_unknown('Trade.txt', source_line, T_ST_ID, 'StatusType')) AS status,
               coalesce(TT_NAME, tpcdi_unknown('Trade.txt', source_line, T_TT_ID, 'TradeType')) AS type
        FROM tpcdi_trade t
        LEFT JOIN StatusType ON ST_ID = T_ST_ID
        LEFT JOIN TradeType ON TT_ID = T_TT_ID
        LEFT JOIN DimDate create_date ON create_date.DateValue = created_at::date
        LEFT JOIN DimTime create_time ON create_time.TimeValue = date_trunc('second', created_at)::time
        LEFT JOIN DimDate close_date ON close_date.DateValue = closed_at::date
        LEFT JOIN DimTime close_time ON close_time.TimeValue = date_trunc('second', closed_at)::time
        LEFT JOIN DimAccount a ON AccountID = T_CA_ID
            AND tpcdi_covers(a.EffectiveDate, a.EndDate, coalesce(lookup_date, created_at::date))
        LEFT JOIN DimSecurity s ON Symbol = T_S_SYMB
            AND tpcdi_covers(s.EffectiveDate, s.EndDate, coalesce(lookup_date, created_at::date))
    ) t ON d.TradeID = T_ID
    WHEN MATCHED THEN UPDATE SET
        SK_CloseDateID = close_date, SK_CloseTimeID = close_time, Status = t.status, Type = t.type, CashFlag = T_IS_CASH,
        Quantity = T_QTY, BidPrice = T_BID_PRICE, ExecutedBy = T_EXEC_NAME, TradePrice = T_TRADE_PRICE, Fee = T_CHRG,
        Commission = T_COMM, Tax = T_TAX, BatchID = this_batch
    WHEN NOT MATCHED THEN INSERT VALUES (
        T_ID, t.SK_BrokerID,
        coalesce(create_date, CASE WHEN created_at IS NOT NULL THEN tpcdi_unknown('Trade.txt', source_line, created_at, 'DimDate')
            ELSE tpcdi_unknown('Trade.txt', source_line, T_ID, 'DimTrade, and no I row or line of TradeHistory.txt creates it') END::integer),
        create_time, close_date, close_time, t.status, t.type, T_IS_CASH,
        coalesce(t.SK_SecurityID, tpcdi_unknown('Trade.txt', source_line, T_S_SYMB, 'DimSecurity on that day')::bigint),
        t.SK_CompanyID, T_QTY, T_BID_PRICE, t.SK_CustomerID,
        coalesce(t.SK_AccountID, tpcdi_unknown('Trade.txt', source_line, T_CA_ID, 'DimAccount on that day')::bigint),
        T_EXEC_NAME, T_TRADE_PRICE, T_CHRG, T_COMM, T_TAX, this_batch);
END $$;

CREATE FUNCTION tpcdi_load_trades() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    this_batch integer := tpcdi_batch();
BEGIN
    PERFORM tpcdi_merge_trades(this_batch, tpcdi_lookup_date());
    ANALYZE DimTrade;

    PERFORM tpcdi_log('DimTrade', message, 'Alert', format('T_ID = %s, %s = %s', TradeID, field, amount))
    FROM DimTrade
    CROSS JOIN LATERAL (VALUES ('Invalid trade commission', 'T_COMM', Commission), ('Invalid trade fee', 'T_CHRG', Fee))
        charge (message, field, amount)
    WHERE BatchID = this_batch AND greatest(Commission, Fee) > TradePrice * Quantity AND amount > TradePrice * Quantity
      AND (message, 'T_ID = ' || TradeID) NOT IN (
          SELECT MessageText, split_part(MessageData, ',', 1) FROM DImessages
          WHERE MessageSource = 'DimTrade' AND MessageType = 'Alert');

    INSERT INTO FactHoldings
    SELECT HH_H_T_ID, HH_T_ID, SK_CustomerID, SK_AccountID, SK_SecurityID, SK_CompanyID,
           coalesce(SK_CloseDateID, tpcdi_unknown('HoldingHistory.txt', source_line, HH_T_ID, 'DimTrade as a closed trade')::integer),
           SK_CloseTimeID, TradePrice, HH_AFTER_QTY, this_batch
    FROM tpcdi_stage_holding LEFT JOIN DimTrade ON TradeID = HH_T_ID;
    ANALYZE FactHoldings;
END $$;
