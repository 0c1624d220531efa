package org.nifitpcdi.sample.tpcdi;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.BATCHES;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.INCREMENTS;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.sample.tpcdi.ParsedSample.Wire;
import org.nifitpcdi.sample.tpcdi.ParsedSample.XmlAction;

/** Files are in their stated order, and every reference finds a row that is not younger than itself. */
class ConsistencyTest extends SampleChecks {
    @Test
    void rowsHaveTheirNumberOfFields() {
        Map.of(
                        "Trade.txt",
                        14,
                        "CashTransaction.txt",
                        4,
                        "HoldingHistory.txt",
                        4,
                        "DailyMarket.txt",
                        6,
                        "WatchHistory.txt",
                        4)
                .forEach((name, width) ->
                        assertThat(sample.allRows(name)).as(name).allMatch(row -> row.size() == width));
        assertThat(sample.rows(1, "Date.txt")).allMatch(row -> row.size() == 18);
        assertThat(sample.rows(1, "Time.txt")).allMatch(row -> row.size() == 10);
        for (int batch : INCREMENTS) {
            assertThat(sample.rows(batch, "Customer.txt")).allMatch(row -> row.size() == 31);
            assertThat(sample.rows(batch, "Account.txt")).allMatch(row -> row.size() == 6);
            assertThat(sample.csv(batch, "Prospect.csv")).allMatch(row -> row.size() == 22);
        }
        assertThat(sample.finwire().stream()
                        .map(wire -> wire.type() + wire.line().length())
                        .distinct())
                .containsExactlyInAnyOrder("CMP543", "SEC170", "SEC220", "FIN196", "FIN246");
    }

    @Test
    void filesAreInTimeOrder() {
        assertThat(sample.actions().stream().map(XmlAction::time).toList()).isSorted();
        assertThat(sample.finwire().stream().map(Wire::time).toList()).isSorted();
        assertThat(column(sample.allRows("WatchHistory.txt"), 2)).isSorted();
        assertThat(column(sample.allRows("DailyMarket.txt"), 0)).isSorted();
        assertThat(column(sample.rows(2, "Trade.txt"), 1)).isSorted();
    }

    @Test
    void factsFallInTheirBatch() {
        Map.of("Trade.txt", 1, "CashTransaction.txt", 1, "WatchHistory.txt", 2).forEach((name, time) -> {
            assertThat(column(sample.rows(1, name), time)).allMatch(moment -> moment.compareTo("2017-07-08") < 0);
            for (int batch : INCREMENTS) {
                String day = sample.date(batch).toString();
                assertThat(column(sample.rows(batch, name), time)).allMatch(moment -> moment.startsWith(day));
            }
        });
        assertThat(column(sample.rows(2, "DailyMarket.txt"), 0)).containsOnly("2017-07-07");
        assertThat(column(sample.rows(3, "DailyMarket.txt"), 0)).containsOnly("2017-07-08");
    }

    @Test
    void changesReferToKnownCustomersAccountsAndBrokers() {
        Set<String> brokers = sample.csv(1, "HR.csv").stream()
                .filter(row -> row.get(5).equals("314"))
                .map(List::getFirst)
                .collect(toSet());
        Set<String> customers = new HashSet<>();
        Map<String, String> owners = new HashMap<>();
        for (XmlAction action : sample.actions()) {
            assertThat(customers.add(action.customer())).isEqualTo(action.type().equals("NEW"));
            for (String account : action.accounts()) {
                assertThat(owners.put(account, action.customer()))
                        .isEqualTo(action.type().matches("NEW|ADDACCT") ? null : action.customer());
            }
            assertThat(action.values().get("CA_B_ID")).matches(broker -> broker == null || brokers.contains(broker));
        }
        for (int batch : INCREMENTS) {
            for (String line : sample.lines(batch, "Customer.txt")) {
                assertThat(line).startsWith(customers.add(line.split("\\|")[2]) ? "I" : "U");
            }
            for (String line : sample.lines(batch, "Account.txt")) {
                String[] row = line.split("\\|");
                assertThat(owners.put(row[2], row[4])).isEqualTo(row[0].equals("I") ? null : row[4]);
                assertThat(brokers).contains(row[3]);
                assertThat(customers).contains(row[4]);
            }
        }
    }

    @Test
    void finwireRefersToCompaniesThatHaveFiled() {
        Set<String> industries = Set.copyOf(column(sample.rows(1, "Industry.txt"), 0));
        Map<String, String> known = new HashMap<>();
        for (Wire wire : sample.finwire()) {
            if (wire.type().equals("CMP")) {
                assertThat(known.put(wire.at(19, 78), wire.company()))
                        .isEqualTo(known.put(wire.company(), wire.company()));
                assertThat(industries).contains(wire.at(93, 94));
            }
            assertThat(known).containsKey(wire.company());
        }
    }

    @Test
    void noFactPrecedesItsDimensions() {
        Map<String, String> since = new HashMap<>();
        for (XmlAction action : sample.actions()) {
            since.putIfAbsent("customer " + action.customer(), action.time());
            action.accounts().forEach(id -> since.putIfAbsent("account " + id, action.time()));
        }
        for (int batch : INCREMENTS) {
            String day = sample.date(batch).toString();
            sample.rows(batch, "Customer.txt").forEach(row -> since.putIfAbsent("customer " + row.get(0), day));
            sample.rows(batch, "Account.txt").forEach(row -> since.putIfAbsent("account " + row.get(0), day));
        }
        for (Wire wire : sample.finwire("SEC")) {
            since.putIfAbsent(
                    wire.symbol(),
                    LocalDate.parse(wire.day(), DateTimeFormatter.BASIC_ISO_DATE)
                            .toString());
        }
        BiPredicate<String, String> exists =
                (key, time) -> since.getOrDefault(key, "never").compareTo(time) <= 0;
        Map<String, String> created = new HashMap<>();
        sample.rows(1, "TradeHistory.txt").forEach(row -> created.putIfAbsent(row.get(0), row.get(1)));

        assertThat(sample.allRows("Trade.txt")).allMatch(row -> {
            String time = created.getOrDefault(row.get(0), row.get(1));
            return exists.test(row.get(5), time) && exists.test("account " + row.get(8), time);
        });
        assertThat(sample.allRows("CashTransaction.txt"))
                .allMatch(row -> exists.test("account " + row.get(0), row.get(1)));
        assertThat(sample.allRows("DailyMarket.txt")).allMatch(row -> exists.test(row.get(1), row.get(0)));
        assertThat(sample.allRows("WatchHistory.txt"))
                .allMatch(row ->
                        exists.test("customer " + row.get(0), row.get(2)) && exists.test(row.get(1), row.get(2)));
    }

    @Test
    void tradesFollowTheirLifecycleAndHoldingsTheirCompletion() {
        List<List<String>> steps = new ArrayList<>(sample.rows(1, "TradeHistory.txt"));
        INCREMENTS.forEach(batch -> steps.addAll(sample.rows(batch, "Trade.txt")));
        assertThat(grouped(steps, List::getFirst, row -> row.get(2)))
                .allMatch(life -> String.join(" ", life).matches("PNDG( CNCL)?|(PNDG )?SBMT( CMPT)?"));

        Set<String> completed = new HashSet<>();
        for (int batch : BATCHES) {
            List<String> completedNow = column(
                    sample.rows(batch, "Trade.txt").stream()
                            .filter(row -> row.get(2).equals("CMPT"))
                            .toList(),
                    0);
            completed.addAll(completedNow);
            assertThat(column(sample.rows(batch, "HoldingHistory.txt"), 1)).isEqualTo(completedNow);
            assertThat(sample.rows(batch, "HoldingHistory.txt"))
                    .allMatch(row -> completed.contains(row.get(0)) && Integer.parseInt(row.get(3)) >= 0);
        }
    }

    @Test
    void aWatchIsPlacedAndCanceledInTurn() {
        assertThat(grouped(sample.allRows("WatchHistory.txt"), row -> row.subList(0, 2), row -> row.get(3)))
                .allMatch(life -> String.join("", life).matches("(ACTVCNCL)*(ACTV)?"));
    }

    @Test
    void theCloseIsWithinTheRangeOfItsDay() {
        assertThat(sample.allRows("DailyMarket.txt")).allMatch(row -> {
            double close = Double.parseDouble(row.get(2));
            return close >= 1 && close <= Double.parseDouble(row.get(3)) && close >= Double.parseDouble(row.get(4));
        });
    }
}
