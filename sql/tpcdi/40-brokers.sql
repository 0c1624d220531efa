-- Each view named tpcdi_*_change gives the current batch's changes to one dimension, in the order in which they
-- happened. The flow feeds them to PutSlowlyChangingDimension, which makes the versions.

CREATE VIEW tpcdi_broker_change AS
SELECT EmployeeID AS BrokerID, ManagerID, FirstName, LastName, MiddleInitial, Branch, Office, Phone,
       (SELECT tpcdi_batch()) AS BatchID, (SELECT min(DateValue) FROM DimDate) AS EffectiveDate
FROM tpcdi_stage_employee
WHERE JobCode = 314
ORDER BY EmployeeID;
