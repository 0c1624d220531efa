-- Checks on brokers, accounts, customers and prospects.

CREATE VIEW tpcdi_audit_dimbroker (name, batch, ok, description) AS
SELECT 'row count', NULL::integer, count(*) = tpcdi_audit_stated('HR_BROKERS', 1), 'There are HR_BROKERS rows'
FROM DimBroker
UNION ALL
SELECT 'distinct keys', NULL, count(DISTINCT SK_BrokerID) = tpcdi_audit_stated('HR_BROKERS', 1),
       'There are HR_BROKERS surrogate keys'
FROM DimBroker
UNION ALL
SELECT 'BatchID', NULL, every(BatchID = 1), 'Every row is from batch 1' FROM DimBroker
UNION ALL
SELECT 'IsCurrent', NULL, every(IsCurrent), 'Every row is current' FROM DimBroker
UNION ALL
SELECT 'EffectiveDate', NULL, every(EffectiveDate = '1950-01-01'), 'Every row starts on 1950-01-01' FROM DimBroker
UNION ALL
SELECT 'EndDate', NULL, every(EndDate = '9999-12-31'), 'Every row ends on 9999-12-31' FROM DimBroker;

-- The fewest versions that a batch's changes can make. The ID_HIST figures count changes that fold into another.
CREATE VIEW tpcdi_audit_changes (batch, of_accounts, of_customers) AS
SELECT batch,
       tpcdi_audit_stated('CA_ADDACCT', batch) + tpcdi_audit_stated('CA_CLOSEACCT', batch)
           + tpcdi_audit_stated('CA_UPDACCT', batch) - tpcdi_audit_stated('CA_ID_HIST', batch),
       tpcdi_audit_stated('C_NEW', batch) + tpcdi_audit_stated('C_INACT', batch)
           + tpcdi_audit_stated('C_UPDCUST', batch) - tpcdi_audit_stated('C_ID_HIST', batch)
FROM tpcdi_audit_windows;

-- Account versions that are Active although, earlier in their batch, their customer became Inactive while the account
-- was already there. An account that is opened on that day or later may be Active.
CREATE VIEW tpcdi_audit_surviving_accounts (batch) AS
SELECT a.BatchID
FROM (SELECT *, min(EffectiveDate) OVER (PARTITION BY AccountID) AS opened FROM DimAccount) a
JOIN DimCustomer c ON c.SK_CustomerID = a.SK_CustomerID
JOIN (SELECT CustomerID, BatchID, EffectiveDate, Status,
             lag(Status) OVER (PARTITION BY CustomerID ORDER BY EffectiveDate) AS previous_status
      FROM DimCustomer) turn ON turn.CustomerID = c.CustomerID AND turn.BatchID = a.BatchID
WHERE a.Status = 'Active' AND c.Status = 'Inactive' AND turn.Status = 'Inactive' AND turn.previous_status = 'Active'
  AND a.opened < turn.EffectiveDate AND turn.EffectiveDate <= a.EffectiveDate;

CREATE VIEW tpcdi_audit_dimaccount (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_history('DimAccount', '{1,2,3}')
UNION ALL
SELECT * FROM tpcdi_audit_keys('DimAccount', 'EffectiveDate', 'EndDate', '{DimCustomer,DimBroker}')
UNION ALL
SELECT 'row count', batch,
       (SELECT count(*) FROM DimAccount WHERE BatchID = batch)
           >= of_accounts + CASE batch WHEN 1 THEN of_customers + 1 ELSE 0 END,
       CASE batch WHEN 1 THEN 'There are more versions than account and customer changes together'
                  ELSE 'There is a version for every account change' END
FROM tpcdi_audit_changes
UNION ALL
SELECT 'TaxStatus', NULL, every((TaxStatus IN (0, 1, 2)) IS TRUE), 'TaxStatus is 0, 1 or 2 in batch 1'
FROM DimAccount WHERE BatchID = 1
UNION ALL
-- From batch 2 on, an update in Account.txt overrides the cascade, so each may leave one account Active.
SELECT 'inactive customers', NULL,
       every((coalesce(survivors, 0) <= CASE batch WHEN 1 THEN 0 ELSE tpcdi_audit_stated('CA_UPDACCT', batch) END)
           IS TRUE),
       'Accounts become Inactive with their customer, unless Account.txt says otherwise'
FROM tpcdi_audit_windows
LEFT JOIN (SELECT batch, count(*) AS survivors FROM tpcdi_audit_surviving_accounts GROUP BY batch) s USING (batch);

CREATE VIEW tpcdi_audit_dimcustomer (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_history('DimCustomer', '{1,2,3}')
UNION ALL
SELECT 'row count', batch, (SELECT count(*) FROM DimCustomer WHERE BatchID = batch) >= of_customers,
       'There is a version for every customer change'
FROM tpcdi_audit_changes
UNION ALL
SELECT 'inactive customers', batch,
       tpcdi_audit_reported('DimCustomer', batch, 'Inactive customers') = tpcdi_audit_stated_through('C_INACT', batch),
       'The reported inactive customers equal C_INACT so far'
FROM tpcdi_audit_windows
UNION ALL
SELECT c.name, w.batch,
       (SELECT count(*) FROM tpcdi_audit_alerts a WHERE (a.batch, a.source, a.alert) = (w.batch, 'DimCustomer', c.alert))
           = c.stated,
       'The batch''s alerts equal ' || c.figures
FROM tpcdi_audit_windows w, LATERAL (VALUES
    ('age range alerts', 'DOB out of range', 'C_DOB_TO plus C_DOB_TY',
     tpcdi_audit_stated('C_DOB_TO', w.batch) + tpcdi_audit_stated('C_DOB_TY', w.batch)),
    ('customer tier alerts', 'Invalid customer tier', 'C_TIER_INV', tpcdi_audit_stated('C_TIER_INV', w.batch))
) c (name, alert, figures, stated)
UNION ALL
SELECT 'Gender', NULL, every((Gender IN ('M', 'F', 'U')) IS TRUE), 'Gender is M, F or U' FROM DimCustomer
UNION ALL
SELECT 'TaxID', NULL, every(TaxID LIKE '___-__-____'), 'TaxID is shaped like 123-45-6789' FROM DimCustomer
UNION ALL
SELECT 'Phone' || n, NULL,
       (SELECT every(coalesce((ARRAY[Phone1, Phone2, Phone3])[n], '')
                         LIKE ANY (ARRAY['', '___-____%', '(___) ___-____%', '+1 (___) ___-____%']))
        FROM DimCustomer),
       'A phone number starts like 555-0100, (212) 555-0100 or +1 (212) 555-0100'
FROM generate_series(1, 3) n
UNION ALL
SELECT 'Email' || n, NULL,
       (SELECT every(((ARRAY[Email1, nullif(Email2, '')])[n] LIKE '_%.%@%.%') IS NOT FALSE) FROM DimCustomer),
       'An address has a dot before its @ and a dot after it'
FROM generate_series(1, 2) n
UNION ALL
SELECT t.name, NULL,
       (SELECT every(r.matches IS NOT DISTINCT FROM 1) AND count(DISTINCT c.tx_name) >= t.fewest
        FROM (SELECT DISTINCT (ARRAY[LocalTaxRateDesc, NationalTaxRateDesc])[t.n] AS tx_name,
                              (ARRAY[LocalTaxRate, NationalTaxRate])[t.n] AS tx_rate
              FROM DimCustomer) c
        LEFT JOIN (SELECT TX_NAME, TX_RATE, count(*) AS matches FROM TaxRate GROUP BY TX_NAME, TX_RATE) r
            USING (tx_name, tx_rate)),
       'Description and rate match one TaxRate row, and at least ' || t.fewest || ' descriptions are in use'
FROM (VALUES (1, 'LocalTaxRate', 301), (2, 'NationalTaxRate', 9)) t (n, name, fewest)
UNION ALL
SELECT 'demographic fields', NULL,
       count(*) = (SELECT count(AgencyID) FROM DimCustomer WHERE IsCurrent HAVING count(*) > 0),
       'Current customers with an AgencyID are as many as those that agree with a matching prospect'
FROM DimCustomer c
JOIN Prospect p
    ON upper(p.LastName) = upper(c.LastName) AND upper(p.FirstName) = upper(c.FirstName)
   AND upper(p.AddressLine1) = upper(c.AddressLine1) AND upper(p.PostalCode) = upper(c.PostalCode)
   AND (upper(p.AddressLine2), p.CreditRating, p.NetWorth, p.MarketingNameplate)
       IS NOT DISTINCT FROM (upper(c.AddressLine2), c.CreditRating, c.NetWorth, c.MarketingNameplate)
WHERE c.IsCurrent;

CREATE FUNCTION tpcdi_audit_known_country(country text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT country IS NULL OR country IN ('Canada', 'United States of America')
$$;

CREATE VIEW tpcdi_audit_prospect (name, batch, ok, description) AS
SELECT * FROM tpcdi_audit_batches('Prospect')
UNION ALL
SELECT 'SK_UpdateDateID', NULL, every(SK_UpdateDateID <= SK_RecordDateID), 'No row was updated after it was last seen'
FROM Prospect
UNION ALL
SELECT 'SK_RecordDateID', batch,
       (SELECT every((DateValue >= first_day) IS TRUE)
        FROM Prospect LEFT JOIN DimDate ON SK_DateID = SK_RecordDateID WHERE BatchID = batch),
       'The batch''s rows were last seen on its first day or later'
FROM tpcdi_audit_windows
UNION ALL
SELECT 'Country', NULL, every(tpcdi_audit_known_country(Country)), 'A country is Canada or the United States'
FROM Prospect
UNION ALL
-- The audit works the tags out for itself: the load's own expression would agree with any mistake in it.
SELECT 'MarketingNameplate', NULL,
       every(MarketingNameplate IS NOT DISTINCT FROM (
           SELECT string_agg(tag, '+' ORDER BY place) FILTER (WHERE applies)
           FROM (VALUES (1, 'HighValue', NetWorth > 1000000 OR Income > 200000),
                        (2, 'Expenses', NumberChildren > 3 OR NumberCreditCards > 5),
                        (3, 'Boomer', Age > 45),
                        (4, 'MoneyAlert', Income < 50000 OR CreditRating < 600 OR NetWorth < 100000),
                        (5, 'Spender', NumberCars > 3 OR NumberCreditCards > 7),
                        (6, 'Inherited', Age < 25 AND NetWorth > 1000000)) tags (place, tag, applies))),
       'The nameplate lists the tags that apply, in order'
FROM Prospect;
