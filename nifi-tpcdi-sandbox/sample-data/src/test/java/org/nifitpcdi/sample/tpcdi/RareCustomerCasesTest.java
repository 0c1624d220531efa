package org.nifitpcdi.sample.tpcdi;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.BATCHES;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.INCREMENTS;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.sample.tpcdi.ParsedSample.XmlAction;

class RareCustomerCasesTest extends SampleChecks {
    @Test
    void oneDayHoldsSeveralActionsInEitherOrder() {
        assertThat(grouped(sample.actions(), action -> action.day() + action.customer(), XmlAction::type))
                .contains(
                        List.of("NEW", "UPDCUST"),
                        List.of("NEW", "INACT"),
                        List.of("UPDCUST", "UPDCUST", "UPDCUST"),
                        List.of("UPDACCT", "UPDACCT", "UPDACCT"),
                        List.of("ADDACCT", "CLOSEACCT"),
                        List.of("UPDCUST", "UPDACCT"),
                        List.of("UPDACCT", "UPDCUST"),
                        List.of("UPDACCT", "INACT", "UPDACCT"));
        assertThat(grouped(sample.actions(), action -> action.time() + action.customer(), XmlAction::type))
                .contains(List.of("UPDCUST", "UPDCUST"), List.of("UPDACCT", "UPDACCT"));
    }

    @Test
    void customersJoinWithAnyNumberOfAccounts() {
        assertThat(sample.actions("NEW"))
                .extracting(action -> action.accounts().size())
                .contains(0, 1, 2, 3);
    }

    @Test
    void updatesClearSomeFieldsAndLeaveOthersOut() {
        for (String field : List.of(
                "C_TIER", "C_ADLINE2", "C_CTRY", "C_PRIM_EMAIL", "C_ALT_EMAIL", "C_PHONE_1", "C_PHONE_2", "CA_NAME")) {
            List<XmlAction> updates = sample.actions().stream()
                    .filter(action -> action.type().matches(field.startsWith("CA_") ? "NEW|UPDACCT" : "NEW|UPDCUST"))
                    .toList();
            assertThat(grouped(
                            updates,
                            XmlAction::customer,
                            action -> state(action.values().get(field))))
                    .as(field)
                    .anyMatch(states -> String.join(" ", states).matches(".*set( absent)* empty.*"))
                    .anyMatch(states -> String.join(" ", states).contains("set absent"));
        }
    }

    @Test
    void someUpdatesSupplyNothing() {
        assertThat(sample.actions("UPDCUST"))
                .anyMatch(action -> action.values().keySet().equals(Set.of("C_ID")));
        assertThat(sample.actions("UPDACCT"))
                .anyMatch(action -> action.values().keySet().equals(Set.of("C_ID", "CA_ID")));
    }

    @Test
    void textHoldsCharactersThatParsersTripOver() {
        assertThat(sample.actions().stream().flatMap(action -> action.values().values().stream()))
                .contains("<Rock & \"Roll\"> isn't &amp;", "  C:\\new\\table \\N ", "\\N");
        assertThat(column(sample.rows(2, "Account.txt"), 3)).contains("\"Rainy day fund");
        assertThat(column(sample.rows(3, "Account.txt"), 3))
                .anyMatch(name -> name.startsWith(" ") && name.endsWith("\\"));
        assertThat(column(sample.csv(1, "Prospect.csv"), 19))
                .contains("Nuts, Bolts & Co", "\"Up\", Down", " Back\\slash ");
    }

    @Test
    void noTwoProspectsShareAnIdOrAMatchKey() {
        for (int batch : BATCHES) {
            List<List<String>> prospects = sample.csv(batch, "Prospect.csv");
            assertThat(column(prospects, 0)).doesNotHaveDuplicates();
            assertThat(prospects.stream().map(RareCustomerCasesTest::prospectKey))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void prospectsOfUnchangedCustomersChangeLeaveAndReturn() {
        Set<String> changed = new HashSet<>();
        sample.actions("UPDCUST").forEach(action -> changed.add(action.customer()));
        INCREMENTS.forEach(batch -> changed.addAll(column(sample.rows(batch, "Customer.txt"), 0)));
        List<Map<String, String>> worths =
                BATCHES.stream().map(RareCustomerCasesTest::netWorths).toList();

        assertThat(sample.actions("NEW").stream()
                        .filter(action -> !changed.contains(action.customer()))
                        .map(action -> worths.stream()
                                .map(batch -> batch.get(customerKey(action)))
                                .toList())
                        .map(RareCustomerCasesTest::pattern))
                .contains("aaa", "aba", "aab", "a-b", "a--", "-a-", "--a", "---");
    }

    @Test
    void customersMoveAwayFromTheirProspectAndTowardsIt() {
        Set<String> prospects = netWorths(2).keySet();
        Map<String, String> before =
                sample.actions("NEW").stream().collect(toMap(XmlAction::customer, RareCustomerCasesTest::customerKey));

        assertThat(sample.rows(2, "Customer.txt"))
                .filteredOn(row -> before.containsKey(row.get(0)))
                .extracting(row -> prospects.contains(before.get(row.get(0))) + " to "
                        + prospects.contains(key(row, 3, 4, 9, 10, 11)))
                .contains("true to false", "false to true", "true to true");
    }

    private static String state(String value) {
        if (value == null) {
            return "absent";
        }
        return value.isEmpty() ? "empty" : "set";
    }

    /** A letter for each different value, in the order of appearance, and a dash for none. */
    private static String pattern(List<String> values) {
        List<String> distinct =
                values.stream().filter(Objects::nonNull).distinct().toList();
        return values.stream()
                .map(value -> value == null ? "-" : Character.toString('a' + distinct.indexOf(value)))
                .collect(joining());
    }

    private static Map<String, String> netWorths(int batch) {
        return sample.csv(batch, "Prospect.csv").stream()
                .collect(toMap(RareCustomerCasesTest::prospectKey, List::getLast));
    }

    private static String prospectKey(List<String> row) {
        return key(row, 1, 2, 5, 6, 7);
    }

    private static String customerKey(XmlAction action) {
        return key(
                Stream.of("C_L_NAME", "C_F_NAME", "C_ADLINE1", "C_ADLINE2", "C_ZIPCODE")
                        .map(action.values()::get)
                        .toList(),
                0,
                1,
                2,
                3,
                4);
    }

    private static String key(List<String> row, int... columns) {
        return IntStream.of(columns).mapToObj(row::get).collect(joining("|")).toUpperCase(Locale.ROOT);
    }
}
