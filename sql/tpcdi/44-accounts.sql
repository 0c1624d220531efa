-- DimAccount, from CustomerMgmt.xml in batch 1 and Account.txt later, and from the changes of its customers.

-- Updates stay partial: a null keeps the account's value, unless the column is listed in cleared. The flow looks up
-- the keys of broker and customer as of the day.
CREATE VIEW tpcdi_account_change AS
WITH own AS (
    SELECT position, action_time::date AS EffectiveDate, AccountID, CustomerID, BrokerID, AccountDesc, TaxStatus,
           CASE WHEN action_type IN ('NEW', 'ADDACCT') THEN 'Active' WHEN action_type = 'CLOSEACCT' THEN 'Inactive' END AS Status,
           action_type IN ('NEW', 'ADDACCT') AS whole, emptied
    FROM tpcdi_action
    WHERE AccountID IS NOT NULL
    UNION ALL
    SELECT source_line, (SELECT batch_date FROM tpcdi_run), AccountID, CustomerID, BrokerID, AccountDesc, TaxStatus,
           coalesce(ST_NAME, tpcdi_unknown('Account.txt', source_line, status_code, 'StatusType')), true, '{}'
    FROM tpcdi_stage_account LEFT JOIN StatusType ON ST_ID = status_code
),
-- Who holds each account, from one position in the batch to the next. Earlier batches come before all, at -1.
holding AS (
    SELECT *, lead(position) OVER (PARTITION BY AccountID ORDER BY position) AS until
    FROM (
        SELECT position, AccountID, CustomerID FROM own
        UNION ALL
        SELECT -1, AccountID, CustomerID FROM DimAccount a JOIN DimCustomer USING (SK_CustomerID) WHERE a.IsCurrent
    ) event
),
-- In later batches, the customers' new versions come before Account.txt, which so has the last word on the status.
customer_change AS (
    SELECT position, action_time::date AS EffectiveDate, CustomerID, action_type = 'INACT' AS deactivates
    FROM tpcdi_action
    WHERE action_type IN ('NEW', 'UPDCUST', 'INACT')
    UNION ALL
    SELECT 0, c.EffectiveDate, c.CustomerID, c.Status = 'Inactive' AND earlier.Status <> 'Inactive'
    FROM DimCustomer c
    JOIN DimCustomer earlier ON earlier.CustomerID = c.CustomerID AND earlier.EndDate = c.EffectiveDate
    WHERE c.EffectiveDate = (SELECT tpcdi_lookup_date())
), change AS (
    SELECT position, EffectiveDate, AccountID, CustomerID, BrokerID, AccountDesc, TaxStatus, Status,
           concat_ws(',', CASE WHEN AccountDesc IS NULL AND (whole OR 'accountdesc' = ANY (emptied)) THEN 'AccountDesc' END,
                          CASE WHEN TaxStatus IS NULL AND (whole OR 'taxstatus' = ANY (emptied)) THEN 'TaxStatus' END) AS cleared
    FROM own
    UNION ALL
    SELECT c.position, EffectiveDate, AccountID, CustomerID, NULL, NULL, NULL, CASE WHEN deactivates THEN 'Inactive' END, NULL
    FROM customer_change c
    JOIN holding h USING (CustomerID)
    WHERE c.position > h.position AND (until IS NULL OR c.position < until)
)
SELECT AccountID, CustomerID, BrokerID, AccountDesc, TaxStatus, Status, cleared,
       (SELECT tpcdi_batch()) AS BatchID, EffectiveDate
FROM change
ORDER BY position, AccountID;
