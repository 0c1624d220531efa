package org.nifitpcdi.sandbox.tpcdi.damage;

import static org.nifitpcdi.sandbox.tpcdi.damage.Damage.ofOneRow;
import static org.nifitpcdi.sandbox.tpcdi.damage.Damage.ofValue;

import java.util.List;
import java.util.stream.Stream;

/** Wrong values in the dimensions, Financial and Prospect. */
final class DimensionDamages {
    private DimensionDamages() {}

    static Stream<Damage> all() {
        return Stream.of(brokers(), accounts(), customers(), prospects(), market())
                .flatMap(damages -> damages);
    }

    private static Stream<Damage> brokers() {
        return Stream.of(
                ofValue("DimBroker", "BatchID = 2", "BatchID"),
                ofValue("DimBroker", "IsCurrent = false", "IsCurrent"),
                ofValue("DimBroker", "EffectiveDate = '1950-01-02'", "EffectiveDate"),
                Damage.of("brokers that have all left", "UPDATE DimBroker SET EndDate = '1950-01-02'")
                        .reddens("DimBroker EndDate", "DimAccount SK_BrokerID", "DimTrade SK_BrokerID"));
    }

    private static Stream<Damage> accounts() {
        return Stream.of(
                ofOneRow("DimAccount", "TaxStatus = NULL", "BatchID = 1").reddens("DimAccount TaxStatus"),
                Damage.of("accounts that do not follow their customer's changes", """
                                UPDATE DimAccount a SET SK_CustomerID = (
                                    SELECT SK_CustomerID FROM DimAccount WHERE AccountID = a.AccountID
                                    ORDER BY EffectiveDate LIMIT 1)""")
                        .reddens("DimAccount SK_CustomerID"),
                ofOneRow("DimAccount", "Status = 'Active'", """
                                BatchID = 1 AND SK_CustomerID IN (
                                    SELECT SK_CustomerID FROM DimCustomer WHERE Status = 'Inactive')
                                AND (AccountID, EffectiveDate) IN (
                                    SELECT a.AccountID, a.EndDate
                                    FROM DimAccount a JOIN DimCustomer c USING (SK_CustomerID)
                                    WHERE c.Status = 'Active')""").reddens("DimAccount inactive customers"),
                Damage.of("active accounts that no update in Account.txt explains", """
                                UPDATE DimAccount SET Status = 'Active' WHERE BatchID > 1;
                                UPDATE Audit SET Value = 0 WHERE Attribute = 'CA_UPDACCT'""")
                        .reddens("DimAccount inactive customers"));
    }

    private static Stream<Damage> customers() {
        return Stream.of(
                ofValue("DimCustomer", "Gender = NULL", "Gender"),
                ofValue("DimCustomer", "TaxID = '123456789'", "TaxID"),
                ofValue("DimCustomer", "Phone1 = '1 212 555-0100'", "Phone1"),
                ofValue("DimCustomer", "Phone2 = '+1 555-0100'", "Phone2"),
                ofValue("DimCustomer", "Phone3 = '() 555-0100'", "Phone3"),
                ofValue("DimCustomer", "Email1 = ''", "Email1"),
                ofValue("DimCustomer", "Email2 = 'first.last'", "Email2"),
                ofValue("DimCustomer", "LocalTaxRate = LocalTaxRate + 1", "LocalTaxRate"),
                ofValue("DimCustomer", "NationalTaxRateDesc = NULL", "NationalTaxRate"),
                Damage.of("one tax rate for everybody", """
                                UPDATE DimCustomer
                                SET (LocalTaxRateDesc, LocalTaxRate, NationalTaxRateDesc, NationalTaxRate) = (
                                    SELECT LocalTaxRateDesc, LocalTaxRate, NationalTaxRateDesc, NationalTaxRate
                                    FROM DimCustomer LIMIT 1)""")
                        .reddens("DimCustomer LocalTaxRate", "DimCustomer NationalTaxRate"),
                ofOneRow("DimCustomer", "NetWorth = -1", "IsCurrent AND AgencyID IS NOT NULL")
                        .reddens("DimCustomer demographic fields"));
    }

    private static Stream<Damage> prospects() {
        String stranger = "AgencyID NOT IN (SELECT AgencyID FROM DimCustomer WHERE AgencyID IS NOT NULL)";
        return Stream.of(
                ofValue("Prospect", "BatchID = 4", "batches"),
                ofValue("Prospect", "SK_UpdateDateID = SK_RecordDateID + 1", "SK_UpdateDateID"),
                ofValue("Prospect", "Country = ''", "Country"),
                ofOneRow("Prospect", "MarketingNameplate = NULL", "Age > 45 AND " + stranger)
                        .reddens("Prospect MarketingNameplate"),
                Damage.of("prospects with no date", "UPDATE Prospect SET SK_RecordDateID = 0, SK_UpdateDateID = 0")
                        .reddensFrom(1, 3, List.of("Prospect SK_RecordDateID")),
                ofOneRow("Prospect", "SK_RecordDateID = 20000101, SK_UpdateDateID = 20000101", "BatchID = 2")
                        .reddensIn(2, "Prospect SK_RecordDateID"));
    }

    private static Stream<Damage> market() {
        return Stream.of(
                ofValue("DimCompany", "Industry = 'Alchemy'", "Industry"),
                ofValue("DimCompany", "SPrating = 'AAA+'", "SPrating"),
                ofValue("DimCompany", "Country = 'USA'", "Country"),
                Damage.of("companies of one name", "UPDATE DimCompany SET Name = 'Same'")
                        .reddens("DimCompany distinct names"),
                ofValue("DimSecurity", "ExchangeID = 'LSE'", "ExchangeID"),
                ofValue("DimSecurity", "Issue = 'PREF_E'", "Issue"),
                ofValue("Financial", "FI_YEAR = 1949, FI_QTR = 1, FI_QTR_START_DATE = '1949-01-01'", "FI_YEAR"),
                ofValue("Financial", "FI_YEAR = 2000, FI_QTR = 5, FI_QTR_START_DATE = '2001-01-01'", "FI_QTR"),
                ofValue("Financial", "FI_QTR_START_DATE = FI_QTR_START_DATE + 1", "FI_QTR_START_DATE"),
                ofValue("Financial", "FI_BASIC_EPS = FI_BASIC_EPS + 1", "EPS"),
                ofValue("Financial", "FI_OUT_DILUT = 0", "EPS"),
                ofValue("Financial", "FI_MARGIN = FI_MARGIN - 1", "EPS"));
    }
}
