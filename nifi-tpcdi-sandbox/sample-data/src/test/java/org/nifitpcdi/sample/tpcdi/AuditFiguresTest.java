package org.nifitpcdi.sample.tpcdi;

import static java.util.Collections.frequency;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.BATCHES;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.INCREMENTS;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.sample.tpcdi.ParsedSample.Wire;
import org.nifitpcdi.sample.tpcdi.ParsedSample.XmlAction;

/** The audit files state what the source files hold, and what a correct load makes of them. */
class AuditFiguresTest extends SampleChecks {
    @Test
    void referenceFilesHaveTheirFixedSizes() {
        Map.of("Date", 25_933, "Time", 86_400, "Industry", 102, "StatusType", 6, "TaxRate", 320, "TradeType", 5)
                .forEach((name, size) -> {
                    assertThat(new HashSet<>(column(sample.rows(1, name + ".txt"), 0)))
                            .hasSize(size);
                    assertThat(sample.lines(1, name + ".txt")).hasSize(size);
                    assertThat(sample.lines(1, name + "_audit.csv")).hasSize(1);
                });
    }

    @Test
    void rowCountsAreExact() {
        assertRows(1, "TradeHistory.txt", "TH_Records");
        for (int batch : BATCHES) {
            assertRows(batch, "Trade.txt", "T_Records");
            assertRows(batch, "CashTransaction.txt", "CT_Records");
            assertRows(batch, "HoldingHistory.txt", "HH_RECORDS");
            assertRows(batch, "DailyMarket.txt", "DM_RECORDS");
            assertRows(batch, "WatchHistory.txt", "WH_RECORDS");
            assertRows(batch, "Prospect.csv", "P_RECORDS");
            assertThat(sample.stated(batch, "WatchHistory", "WH_ACTIVE"))
                    .isEqualTo(frequency(column(sample.rows(batch, "WatchHistory.txt"), 3), "ACTV"));
        }
        for (int batch : INCREMENTS) {
            assertRows(batch, "Customer.txt", "C_NEW", "C_UPDCUST", "C_INACT");
            assertRows(batch, "Account.txt", "CA_ADDACCT", "CA_UPDACCT", "CA_CLOSEACCT");
        }
        assertThat(sample.stated(1, "HR", "HR_BROKERS"))
                .isEqualTo(frequency(column(sample.csv(1, "HR.csv"), 5), "314"));
    }

    @Test
    void actionsAndFinwireRecordsAreCountedByType() {
        for (String type : List.of("NEW", "UPDCUST", "INACT", "ADDACCT", "UPDACCT", "CLOSEACCT")) {
            assertThat(sample.stated(1, "CustomerMgmt", (type.endsWith("ACCT") ? "CA_" : "C_") + type))
                    .isEqualTo(sample.actions(type).size());
        }
        for (String name : ParsedSample.finwireNames()) {
            List<String> types = sample.lines(1, name).stream()
                    .map(line -> new Wire(line).type())
                    .toList();
            for (String type : List.of("CMP", "SEC", "FIN")) {
                assertThat(sample.stated(1, name, "FW_" + type)).as(name).isEqualTo(frequency(types, type));
            }
        }
    }

    @Test
    void tradeFiguresMatchTheRows() {
        Set<String> seen = new HashSet<>();
        for (int batch : BATCHES) {
            List<List<String>> rows = sample.rows(batch, "Trade.txt");
            int before = seen.size();
            seen.addAll(column(rows, 0));
            assertThat(sample.stated(batch, "Trade", "T_NEW")).isEqualTo(seen.size() - before);
            assertThat(sample.stated(batch, "Trade", "T_CanceledTrades"))
                    .isPositive()
                    .isEqualTo(frequency(column(rows, 2), "CNCL"));
            assertThat(sample.stated(batch, "Trade", "T_InvalidCharge"))
                    .isPositive()
                    .isEqualTo(aboveValue(rows, 11));
            assertThat(sample.stated(batch, "Trade", "T_InvalidCommision"))
                    .isPositive()
                    .isEqualTo(aboveValue(rows, 12));
        }
    }

    @Test
    void everyBatchRaisesTheStatedCustomerAlertsAndHasBirthsOnBothBounds() {
        List<XmlAction> joinings = sample.actions("NEW");
        assertAlerts(
                1,
                "CustomerMgmt",
                joinings.stream()
                        .map(action -> action.values().getOrDefault("C_TIER", ""))
                        .toList(),
                joinings.stream().map(action -> action.values().get("C_DOB")).toList());
        for (int batch : INCREMENTS) {
            List<List<String>> rows = sample.rows(batch, "Customer.txt");
            assertAlerts(batch, "Customer", column(rows, 7), column(rows, 8));
        }
    }

    @Test
    void inactiveCustomersEqualTheDeparturesSoFar() {
        Map<String, String> statuses = new HashMap<>();
        sample.actions("INACT").forEach(action -> statuses.put(action.customer(), "INAC"));
        long departures = sample.stated(1, "CustomerMgmt", "C_INACT");
        assertThat(departures).isEqualTo(statuses.size());
        for (int batch : INCREMENTS) {
            sample.rows(batch, "Customer.txt").forEach(row -> statuses.put(row.get(0), row.get(2)));
            departures += sample.stated(batch, "Customer", "C_INACT");
            assertThat(departures).isEqualTo(frequency(statuses.values(), "INAC"));
        }
    }

    @Test
    void historicalCustomerAndAccountVersionsSurviveFolding() {
        Set<String> customerDays = new HashSet<>();
        Set<String> accountDays = new HashSet<>();
        Map<String, Set<String>> accounts = new HashMap<>();
        for (XmlAction action : sample.actions()) {
            Set<String> held = accounts.computeIfAbsent(action.customer(), id -> new HashSet<>());
            held.addAll(action.accounts());
            if (action.changesCustomer()) {
                customerDays.add(action.day() + action.customer());
            }
            (action.changesCustomer() ? held : action.accounts()).forEach(id -> accountDays.add(action.day() + id));
        }
        assertThat((long) customerDays.size())
                .isEqualTo(sample.stated(1, "CustomerMgmt", "C_NEW", "C_UPDCUST", "C_INACT")
                        - sample.stated(1, "CustomerMgmt", "C_ID_HIST"));
        assertThat((long) accountDays.size())
                .isGreaterThan(sample.actions().size() - sample.stated(1, "CustomerMgmt", "C_ID_HIST", "CA_ID_HIST"));
    }

    @Test
    void repeatedKeysOfTheIncrementalFilesAreStated() {
        for (int batch : INCREMENTS) {
            Map.of("Customer", "C_ID_HIST", "Account", "CA_ID_HIST").forEach((source, attribute) -> {
                List<String> keys = column(sample.rows(batch, source + ".txt"), 0);
                assertThat(sample.stated(batch, source, attribute))
                        .isPositive()
                        .isEqualTo(keys.size() - Set.copyOf(keys).size());
            });
        }
    }

    @Test
    void cascadesMakeUpForFoldedSecurityRecords() {
        Map<String, String> ciks = sample.ciks();
        Map<String, String> owners = new HashMap<>();
        Map<String, String> profiles = new HashMap<>();
        Set<String> securityDays = new HashSet<>();
        for (Wire wire : sample.finwire()) {
            if (wire.type().equals("SEC")) {
                owners.put(wire.symbol(), ciks.get(wire.company()));
                securityDays.add(wire.day() + wire.symbol());
            } else if (wire.type().equals("CMP")
                    && !wire.at(19, 543).equals(profiles.put(wire.company(), wire.at(19, 543)))) {
                owners.keySet().stream()
                        .filter(symbol -> owners.get(symbol).equals(wire.company()))
                        .forEach(symbol -> securityDays.add(wire.day() + symbol));
            }
        }
        assertThat(securityDays)
                .hasSizeGreaterThanOrEqualTo(sample.finwire("SEC").size());
    }

    @Test
    void customersUseEnoughDifferentTaxes() {
        Map<String, String> names =
                sample.rows(1, "TaxRate.txt").stream().collect(toMap(row -> row.get(0), row -> row.get(1)));
        Map.of("C_LCL_TX_ID", 301, "C_NAT_TX_ID", 9)
                .forEach((field, fewest) -> assertThat(sample.actions("NEW").stream()
                                .map(action -> names.get(action.values().get(field)))
                                .distinct())
                        .doesNotContainNull()
                        .hasSizeGreaterThanOrEqualTo(fewest));
    }

    @Test
    void earningsPerShareAndMarginFollowFromTheAmounts() {
        assertThat(sample.finwire("FIN")).allSatisfy(wire -> {
            assertQuotient(wire.at(74, 85), wire.at(57, 73), wire.at(161, 173));
            assertQuotient(wire.at(86, 97), wire.at(57, 73), wire.at(174, 186));
            assertQuotient(wire.at(98, 109), wire.at(57, 73), wire.at(40, 56));
        });
    }

    private static void assertRows(int batch, String file, String... attributes) {
        assertThat(sample.stated(batch, file.substring(0, file.indexOf('.')), attributes))
                .as("%s of batch %s", file, batch)
                .isPositive()
                .isEqualTo(sample.lines(batch, file).size());
    }

    private static void assertAlerts(int batch, String source, List<String> tiers, List<String> births) {
        String latest = sample.date(batch).toString();
        String earliest = sample.date(batch).minusYears(100).toString();
        assertThat(births).contains(earliest, latest);
        assertThat(sample.stated(batch, source, "C_DOB_TO"))
                .isPositive()
                .isEqualTo(births.stream()
                        .filter(birth -> birth.compareTo(earliest) < 0)
                        .count());
        assertThat(sample.stated(batch, source, "C_DOB_TY"))
                .isPositive()
                .isEqualTo(births.stream()
                        .filter(birth -> birth.compareTo(latest) > 0)
                        .count());
        assertThat(sample.stated(batch, source, "C_TIER_INV"))
                .isPositive()
                .isEqualTo(tiers.stream().filter(tier -> !tier.matches("[123]")).count());
    }

    private static long aboveValue(List<List<String>> trades, int charge) {
        return trades.stream()
                .filter(row -> !row.get(charge).isEmpty())
                .filter(row -> new BigDecimal(row.get(charge))
                                .compareTo(new BigDecimal(row.get(10)).multiply(new BigDecimal(row.get(6))))
                        > 0)
                .count();
    }

    private static void assertQuotient(String quotient, String dividend, String divisor) {
        assertThat(Double.parseDouble(quotient))
                .isCloseTo(Double.parseDouble(dividend) / Double.parseDouble(divisor), within(0.011));
    }
}
