package org.nifitpcdi.sandbox.tpcdi.damage;

import static org.nifitpcdi.sandbox.tpcdi.damage.Damage.each;

import java.util.List;
import java.util.stream.Stream;

/** Wrong or missing messages and Audit rows. */
final class RunDamages {
    private static final List<String> FACTS =
            List.of("FactCashBalances", "FactHoldings", "FactMarketHistory", "FactWatches");
    private static final List<String> TABLES = List.of("""
            DimAccount DimBroker DimCompany DimCustomer DimDate DimSecurity DimTime DimTrade FactCashBalances
            FactHoldings FactMarketHistory FactWatches Financial Industry Prospect StatusType TaxRate TradeType""".split("\\s+"));
    private static final List<String> GROWTH_CHECKS =
            each(List.of("FactHoldings", "FactMarketHistory", "FactWatches"), "%s row count");

    private RunDamages() {}

    static Stream<Damage> all() {
        return Stream.of(validation(), visibility(), alerts(), auditFiles()).flatMap(damages -> damages);
    }

    private static Stream<Damage> validation() {
        return Stream.of(
                Damage.of("no validation at all", "DELETE FROM DImessages WHERE MessageType = 'Validation'")
                        .reddensFrom(0, 3, List.of("DImessages validation reports"))
                        .reddensFrom(1, 3, each(TABLES, "Batch row count: %s"))
                        .reddensFrom(1, 3, each(FACTS, "Batch joined row count: %s"))
                        .reddensFrom(1, 3, GROWTH_CHECKS)
                        .reddensFrom(1, 3, List.of("DimCompany row count", "DimCustomer inactive customers"))
                        .reddensFrom(1, 3, List.of("DimTrade row count", "FactWatches active watches"))
                        .reddensIn(1, "DimSecurity row count")
                        .reddens("DImessages sources", "DImessages initial condition", "Financial row count"),
                Damage.of(
                                "a table that validation never counted",
                                "DELETE FROM DImessages WHERE MessageType = 'Validation' AND MessageSource = 'TaxRate'")
                        .reddensFrom(0, 3, List.of("DImessages validation reports"))
                        .reddensFrom(1, 3, List.of("Batch row count: TaxRate"))
                        .reddens("DImessages sources"),
                Damage.of("tables emptied in batch 3", report("'0'", "Validation", "BatchID = 3"))
                        .reddensFrom(3, 3, each(TABLES, "Batch row count: %s"))
                        .reddensFrom(3, 3, GROWTH_CHECKS)
                        .reddensIn(3, "DimCustomer inactive customers", "DimTrade row count")
                        .reddensIn(3, "FactWatches active watches"),
                Damage.of(
                                "a fact row that did not join",
                                report(
                                        "MessageData::bigint - 1",
                                        "Validation",
                                        "BatchID = 2 AND MessageText ~ 'joined'"))
                        .reddensFrom(2, 2, each(FACTS, "Batch joined row count: %s")),
                Damage.of(
                                "rows left from an earlier run",
                                report("'1'", "Validation", "BatchID = 0 AND MessageSource = 'Industry'"))
                        .reddens("DImessages initial condition"),
                Damage.of(
                                "a count that is not a number",
                                report("'many'", "Validation", "BatchID = 3 AND MessageSource = 'Industry'"))
                        .reddensIn(3, "Batch row count: Industry"),
                Damage.of("a phase never completed", "DELETE FROM DImessages WHERE MessageType = 'PCR' AND BatchID = 2")
                        .reddens("DImessages Phase complete records"),
                Damage.ofOneRow("DImessages", "BatchID = 4", "MessageType = 'Status'")
                        .reddens("DImessages batches"));
    }

    private static Stream<Damage> visibility() {
        String last = "MessageDateAndTime = (SELECT max(MessageDateAndTime) FROM DImessages"
                + " WHERE MessageType = 'Visibility_1')";
        List<String> rowCounts = each(TABLES, "Data visibility row counts: %s");
        List<String> joinedCounts = each(FACTS, "Data visibility joined row counts: %s");
        return Stream.of(
                Damage.of("rows that vanished from view", report("'0'", "Visibility_1", last))
                        .reddens(rowCounts),
                Damage.of(
                                "facts seen before their dimensions",
                                report("MessageData::bigint - 1", "Visibility_1", "MessageText ~ 'joined'"))
                        .reddens(joinedCounts),
                Damage.of("no visibility query for the audit", "DELETE FROM DImessages WHERE " + last)
                        .reddens(rowCounts)
                        .reddens(joinedCounts),
                Damage.of(
                                "a table that a visibility query left out",
                                "DELETE FROM DImessages WHERE MessageSource = 'DimTrade' AND " + last)
                        .reddens("Data visibility row counts: DimTrade"));
    }

    private static Stream<Damage> alerts() {
        return Stream.of(
                extraAlerts("DimCustomer", "DOB out of range")
                        .reddensFrom(1, 3, List.of("DimCustomer age range alerts")),
                extraAlerts("DimCustomer", "Invalid customer tier")
                        .reddensFrom(1, 3, List.of("DimCustomer customer tier alerts")),
                extraAlerts("DimTrade", "Invalid trade commission").reddens("DimTrade commission alerts"),
                extraAlerts("DimTrade", "Invalid trade fee").reddens("DimTrade charge alerts"));
    }

    private static Stream<Damage> auditFiles() {
        return Stream.of(
                Damage.of("no Generator_audit.csv", "DELETE FROM Audit WHERE DataSet = 'Generator'")
                        .reddens("Audit table sources"),
                Damage.ofOneRow("Audit", "BatchID = 4", "DataSet = 'Generator'").reddens("Audit table batches"),
                Damage.of(
                                "no trade figures for batch 2",
                                "DELETE FROM Audit WHERE DataSet = 'DimTrade' AND BatchID = 2")
                        .reddensFrom(2, 3, List.of("DimTrade row count"))
                        .reddens("DimTrade canceled trades", "DimTrade commission alerts", "DimTrade charge alerts"),
                Damage.of("no Batch3_audit.csv", "DELETE FROM Audit WHERE DataSet = 'Batch' AND BatchID = 3")
                        .reddensIn(3, "DimAccount EffectiveDate", "DimCompany EffectiveDate")
                        .reddensIn(3, "DimCustomer EffectiveDate", "DimSecurity EffectiveDate")
                        .reddensIn(3, "DimTrade date check", "FactWatches date check", "Prospect SK_RecordDateID")
                        .reddensIn(3, "FactCashBalances SK_DateID", "FactHoldings SK_DateID")
                        .reddensIn(3, "FactMarketHistory SK_DateID"),
                restate("CA_ADDACCT", "Value + 100000").reddensFrom(1, 3, List.of("DimAccount row count")),
                restate("C_UPDCUST", "Value + 100000")
                        .reddensFrom(1, 3, List.of("DimCustomer row count"))
                        .reddensIn(1, "DimAccount row count"),
                restate("FW_CMP", "0").reddensFrom(1, 3, List.of("DimCompany row count")),
                restate("FW_SEC", "Value + 100000").reddensIn(1, "DimSecurity row count"),
                restate("FW_FIN", "Value + 1").reddens("Financial row count"),
                restate("HR_BROKERS", "Value + 1").reddens("DimBroker row count", "DimBroker distinct keys"));
    }

    private static String report(String value, String type, String condition) {
        return "UPDATE DImessages SET MessageData = %s WHERE MessageType = '%s' AND %s"
                .formatted(value, type, condition);
    }

    private static Damage extraAlerts(String source, String text) {
        return Damage.of(
                "one more '" + text + "' in each batch",
                "INSERT INTO DImessages SELECT now(), generate_series(1, 3), '%s', '%s', 'Alert', NULL"
                        .formatted(source, text));
    }

    private static Damage restate(String figure, String value) {
        return Damage.of(
                figure + " stated as " + value,
                "UPDATE Audit SET Value = %s WHERE Attribute = '%s'".formatted(value, figure));
    }
}
