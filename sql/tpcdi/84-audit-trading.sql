-- Checks on trades, holdings, cash balances and watches.

CREATE VIEW tpcdi_audit_dated_trades AS
SELECT t.*, created.DateValue AS created, closed.DateValue AS closed
FROM DimTrade t
LEFT JOIN DimDate created ON created.SK_DateID = t.SK_CreateDateID
LEFT JOIN DimDate closed ON closed.SK_DateID = t.SK_CloseDateID;

CREATE VIEW tpcdi_audit_dimtrade (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('DimTrade')
UNION ALL
SELECT * FROM tpcdi_audit_keys(
    'tpcdi_audit_dated_trades', 'created', 'created', '{DimBroker,DimCompany,DimSecurity,DimCustomer,DimAccount}')
UNION ALL
SELECT 'distinct keys', NULL, count(DISTINCT TradeID) = nullif(count(*), 0), 'TradeID is unique' FROM DimTrade
UNION ALL
SELECT 'row count', batch, tpcdi_audit_reported('DimTrade', batch) = tpcdi_audit_stated_through('T_NEW', batch),
       'The reported rows equal T_NEW so far'
FROM tpcdi_audit_windows
UNION ALL
SELECT 'canceled trades', NULL, count(*) = tpcdi_audit_stated_through('T_CanceledTrades', 3),
       'The canceled trades equal T_CanceledTrades'
FROM DimTrade WHERE Status = 'Canceled'
UNION ALL
SELECT c.name, NULL,
       (SELECT count(*) FROM tpcdi_audit_alerts a WHERE a.source = 'DimTrade' AND a.alert = c.alert)
           = tpcdi_audit_stated_through(c.figure, 3),
       'The alerts equal ' || c.figure
FROM (VALUES ('commission alerts', 'Invalid trade commission', 'T_InvalidCommision'),
             ('charge alerts', 'Invalid trade fee', 'T_InvalidCharge')) c (name, alert, figure)
UNION ALL
SELECT 'date check', batch,
       every(CASE WHEN SK_CloseDateID IS NOT NULL THEN closed BETWEEN first_day AND last_day AND created <= closed
                  WHEN Type IN ('Market Buy', 'Market Sell') THEN created BETWEEN first_day AND last_day
                  ELSE created <= last_day END IS TRUE),
       'The batch''s trades closed within its window, or else were created in it; an open limit order may be older'
FROM tpcdi_audit_windows LEFT JOIN tpcdi_audit_dated_trades ON BatchID = batch
GROUP BY batch
UNION ALL
SELECT 'Status', NULL, every(Status IN ('Canceled', 'Pending', 'Submitted', 'Active', 'Completed')),
       'Status is Canceled, Pending, Submitted, Active or Completed'
FROM DimTrade
UNION ALL
SELECT 'Type', NULL, every(Type IN ('Market Buy', 'Market Sell', 'Limit Buy', 'Limit Sell', 'Stop Loss')),
       'Type is one of the five trade types'
FROM DimTrade;

CREATE VIEW tpcdi_audit_dated_holdings AS
SELECT f.*, d.DateValue AS day FROM FactHoldings f LEFT JOIN DimDate d USING (SK_DateID);

CREATE VIEW tpcdi_audit_factholdings (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('FactHoldings')
UNION ALL
SELECT * FROM tpcdi_audit_added_rows('FactHoldings', 'HH_RECORDS')
UNION ALL
-- A holding has the keys of its trade's creation, and those versions may have ended by the close.
SELECT * FROM tpcdi_audit_keys(
    'tpcdi_audit_dated_holdings', 'day', NULL, '{DimCustomer,DimAccount,DimCompany,DimSecurity}')
UNION ALL
SELECT * FROM tpcdi_audit_days('tpcdi_audit_dated_holdings')
UNION ALL
SELECT 'CurrentTradeID', NULL, every(t.TradeID IS NOT NULL), 'The current trade closed at the row''s date and time'
FROM FactHoldings f
LEFT JOIN DimTrade t ON (t.TradeID, t.SK_CloseDateID, t.SK_CloseTimeID) = (f.CurrentTradeID, f.SK_DateID, f.SK_TimeID);

CREATE VIEW tpcdi_audit_dated_balances AS
SELECT f.*, d.DateValue AS day FROM FactCashBalances f LEFT JOIN DimDate d USING (SK_DateID);

CREATE VIEW tpcdi_audit_factcashbalances (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('FactCashBalances')
UNION ALL
SELECT * FROM tpcdi_audit_keys('tpcdi_audit_dated_balances', 'day', 'day', '{DimCustomer,DimAccount}')
UNION ALL
SELECT * FROM tpcdi_audit_days('tpcdi_audit_dated_balances');

CREATE VIEW tpcdi_audit_dated_watches AS
SELECT f.*, placed.DateValue AS placed, removed.DateValue AS removed
FROM FactWatches f
LEFT JOIN DimDate placed ON placed.SK_DateID = f.SK_DateID_DatePlaced
LEFT JOIN DimDate removed ON removed.SK_DateID = f.SK_DateID_DateRemoved;

CREATE VIEW tpcdi_audit_factwatches (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('FactWatches')
UNION ALL
SELECT * FROM tpcdi_audit_added_rows('FactWatches', 'WH_ACTIVE')
UNION ALL
SELECT * FROM tpcdi_audit_keys('tpcdi_audit_dated_watches', 'placed', 'placed', '{DimCustomer,DimSecurity}')
UNION ALL
SELECT 'active watches', batch,
       tpcdi_audit_reported('FactWatches', batch) + tpcdi_audit_reported('FactWatches', batch, 'Inactive watches')
           = tpcdi_audit_stated_through('WH_RECORDS', batch),
       'The reported rows and removals together equal WH_RECORDS so far'
FROM tpcdi_audit_windows
UNION ALL
SELECT 'date check', batch,
       every(CASE WHEN SK_DateID_DateRemoved IS NULL THEN placed BETWEEN first_day AND last_day
                  ELSE removed BETWEEN first_day AND last_day AND placed <= removed END IS TRUE),
       'The batch''s watches were removed within its window, or else placed in it'
FROM tpcdi_audit_windows LEFT JOIN tpcdi_audit_dated_watches ON BatchID = batch
GROUP BY batch;
