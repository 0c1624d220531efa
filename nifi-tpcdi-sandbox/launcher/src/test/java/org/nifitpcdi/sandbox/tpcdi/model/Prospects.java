package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prospect, and the matching of prospects with customers. */
final class Prospects {
    private static final String FIELDS = """
            AgencyID LastName FirstName MiddleInitial Gender AddressLine1 AddressLine2 PostalCode City State Country
            Phone Income NumberCars NumberChildren MaritalStatus Age CreditRating OwnOrRentFlag Employer
            NumberCreditCards NetWorth""";

    final Map<String, Row> byAgencyId = new TreeMap<>();

    private final Map<List<String>, Row> firstByMatchKey = new HashMap<>();
    private final Lookups lookups;
    private final Messages messages;

    Prospects(Lookups lookups, Messages messages) {
        this.lookups = lookups;
        this.messages = messages;
    }

    void load(Batch batch) throws IOException {
        String today = lookups.dateKey(batch.date());
        List<Row> lines = batch.read("Prospect.csv", FIELDS);
        int inserted = 0;
        int updated = 0;
        for (Row line : lines) {
            Row stored = byAgencyId.get(line.get("AgencyID"));
            if (stored != null && stored.includes(line)) {
                stored.set("SK_RecordDateID", today);
                continue;
            }
            if (stored == null) {
                inserted++;
            } else {
                updated++;
            }
            line.set("SK_RecordDateID", today)
                    .set("SK_UpdateDateID", today)
                    .set("BatchID", batch.id())
                    .set("MarketingNameplate", nameplate(line));
            byAgencyId.put(line.get("AgencyID"), line);
        }
        messages.prospectStatus(batch, "Inserted rows", inserted);
        if (!batch.isHistorical()) {
            messages.prospectStatus(batch, "Source rows", lines.size());
            messages.prospectStatus(batch, "Updated rows", updated);
        }
        firstByMatchKey.clear();
        byAgencyId.values().forEach(prospect -> firstByMatchKey.putIfAbsent(matchKey(prospect), prospect));
    }

    /** The four columns that a customer takes from the matching prospect with the lowest AgencyID. */
    Row demographicsOf(Row customer) {
        Row prospect = firstByMatchKey.get(matchKey(customer));
        return prospect == null
                ? noDemographics()
                : new Row().copy(prospect, noDemographics().names().toArray(String[]::new));
    }

    static Row noDemographics() {
        return Row.of(List.of("AgencyID", "CreditRating", "NetWorth", "MarketingNameplate"), List.of("", "", "", ""));
    }

    void markCustomers(History customers) {
        Set<List<String>> active = customers.keys().stream()
                .map(customers::current)
                .filter(customer -> customer.is("Status", "Active"))
                .map(Prospects::matchKey)
                .collect(Collectors.toSet());
        byAgencyId.values().forEach(prospect -> prospect.set("IsCustomer", active.contains(matchKey(prospect))));
    }

    private static List<String> matchKey(Row person) {
        return Stream.of("LastName", "FirstName", "AddressLine1", "AddressLine2", "PostalCode")
                .map(person::get)
                .map(value -> value == null ? null : value.toUpperCase(Locale.ROOT))
                .toList();
    }

    private static String nameplate(Row p) {
        StringJoiner tags = new StringJoiner("+");
        tag(tags, "HighValue", above(p, "NetWorth", 1_000_000) || above(p, "Income", 200_000));
        tag(tags, "Expenses", above(p, "NumberChildren", 3) || above(p, "NumberCreditCards", 5));
        tag(tags, "Boomer", above(p, "Age", 45));
        tag(
                tags,
                "MoneyAlert",
                below(p, "Income", 50_000) || below(p, "CreditRating", 600) || below(p, "NetWorth", 100_000));
        tag(tags, "Spender", above(p, "NumberCars", 3) || above(p, "NumberCreditCards", 7));
        tag(tags, "Inherited", below(p, "Age", 25) && above(p, "NetWorth", 1_000_000));
        return tags.length() == 0 ? null : tags.toString();
    }

    private static void tag(StringJoiner tags, String tag, boolean applies) {
        if (applies) {
            tags.add(tag);
        }
    }

    private static boolean above(Row prospect, String field, long limit) {
        return prospect.get(field) != null && Long.parseLong(prospect.get(field)) > limit;
    }

    private static boolean below(Row prospect, String field, long limit) {
        return prospect.get(field) != null && Long.parseLong(prospect.get(field)) < limit;
    }
}
