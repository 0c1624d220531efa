-- Checks on companies, securities, financial statements and market history.

CREATE VIEW tpcdi_audit_dimcompany (name, batch, ok, description) AS
-- The specification's audit has no IsCurrent check for this dimension.
SELECT * FROM tpcdi_audit_history('DimCompany', '{1}') WHERE name <> 'IsCurrent'
UNION ALL
SELECT 'row count', batch, tpcdi_audit_reported('DimCompany', batch) <= tpcdi_audit_stated('FW_CMP', 1),
       'There are at most FW_CMP reported rows'
FROM tpcdi_audit_windows
UNION ALL
SELECT 'distinct names', NULL, every(companies = 1), 'No name belongs to two companies'
FROM (SELECT count(DISTINCT CompanyID) AS companies FROM DimCompany GROUP BY Name) names
UNION ALL
SELECT 'Industry', NULL, every(Industry IN (SELECT IN_NAME FROM Industry)), 'Industry is a name in the Industry table'
FROM DimCompany
UNION ALL
SELECT 'SPrating', NULL, every(SPrating IS NULL OR SPrating ~ '^(AAA|CC|C|D|(AA|A|BBB|BB|B|CCC)[+-]{0,1})$'),
       'A rating is one of Standard and Poor''s'
FROM DimCompany
UNION ALL
SELECT 'Country', NULL, every(tpcdi_audit_known_country(nullif(Country, ''))), 'A country is Canada or the United States'
FROM DimCompany;

CREATE VIEW tpcdi_audit_dimsecurity (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_history('DimSecurity', '{1}')
UNION ALL
SELECT * FROM tpcdi_audit_keys('DimSecurity', 'EffectiveDate', 'EndDate', '{DimCompany}')
UNION ALL
SELECT 'row count', 1, tpcdi_audit_reported('DimSecurity', 1) >= tpcdi_audit_stated('FW_SEC', 1),
       'There are at least FW_SEC reported rows'
UNION ALL
SELECT 'ExchangeID', NULL, every(ExchangeID IN ('NYSE', 'NASDAQ', 'AMEX', 'PCX')),
       'ExchangeID is NYSE, NASDAQ, AMEX or PCX'
FROM DimSecurity
UNION ALL
SELECT 'Issue', NULL, every(Issue IN ('COMMON', 'PREF_A', 'PREF_B', 'PREF_C', 'PREF_D')),
       'Issue is COMMON, or PREF_A to PREF_D'
FROM DimSecurity;

CREATE VIEW tpcdi_audit_financial (name, batch, ok, description) AS
SELECT 'row count', NULL::integer, tpcdi_audit_reported('Financial', 1) = tpcdi_audit_stated('FW_FIN', 1),
       'There are FW_FIN reported rows'
UNION ALL
SELECT 'SK_CompanyID', NULL, every(c.CompanyID IS NOT NULL), 'Every row points to a DimCompany version'
FROM Financial LEFT JOIN DimCompany c USING (SK_CompanyID)
UNION ALL
SELECT 'FI_YEAR', NULL,
       (SELECT min(FI_YEAR) >= extract(year FROM first_day) AND max(FI_YEAR) <= extract(year FROM last_day)
        FROM Financial),
       'The year is within the window of batch 1'
FROM tpcdi_audit_windows WHERE batch = 1
UNION ALL
SELECT 'FI_QTR', NULL, every(FI_QTR BETWEEN 1 AND 4), 'The quarter is 1 to 4' FROM Financial
UNION ALL
SELECT 'FI_QTR_START_DATE', NULL,
       every(FI_QTR_START_DATE = DATE '2000-01-01' + make_interval(years => FI_YEAR - 2000, months => 3 * FI_QTR - 3)),
       'The start date is the first day of the quarter'
FROM Financial
UNION ALL
SELECT 'EPS', NULL,
       every((abs(FI_NET_EARN / nullif(FI_OUT_BASIC, 0) - FI_BASIC_EPS) <= 0.4
          AND abs(FI_NET_EARN / nullif(FI_OUT_DILUT, 0) - FI_DILUT_EPS) <= 0.4
          AND abs(FI_NET_EARN / nullif(FI_REVENUE, 0) - FI_MARGIN) <= 0.4) IS TRUE),
       'Earnings per share and margin are within 0.4 of what the earnings give'
FROM Financial;

CREATE VIEW tpcdi_audit_dated_quotes AS
SELECT f.*, d.DateValue AS day FROM FactMarketHistory f LEFT JOIN DimDate d USING (SK_DateID);

CREATE VIEW tpcdi_audit_factmarkethistory (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('FactMarketHistory')
UNION ALL
SELECT * FROM tpcdi_audit_added_rows('FactMarketHistory', 'DM_RECORDS')
UNION ALL
SELECT * FROM tpcdi_audit_keys('tpcdi_audit_dated_quotes', 'day', 'day', '{DimCompany,DimSecurity}')
UNION ALL
SELECT * FROM tpcdi_audit_days('tpcdi_audit_dated_quotes', days_behind => 1)
UNION ALL
SELECT 'relative dates', NULL,
       every(FiftyTwoWeekLow <= DayLow AND ClosePrice BETWEEN DayLow AND DayHigh AND DayHigh <= FiftyTwoWeekHigh),
       'The close is within the day''s range, and that within the 52-week range'
FROM FactMarketHistory;
