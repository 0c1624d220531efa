package org.nifitpcdi.sandbox.tpcdi.model;

import static java.util.Map.entry;

import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.nifitpcdi.sandbox.tpcdi.model.CustomerActions.Action;

/** DimCustomer, and what its changes mean for accounts. */
final class Customers {
    private static final Map<String, String> COPIED_FIELDS = Map.ofEntries(
            entry("C_TAX_ID", "TaxID"),
            entry("C_L_NAME", "LastName"),
            entry("C_F_NAME", "FirstName"),
            entry("C_M_NAME", "MiddleInitial"),
            entry("C_TIER", "Tier"),
            entry("C_DOB", "DOB"),
            entry("C_ADLINE1", "AddressLine1"),
            entry("C_ADLINE2", "AddressLine2"),
            entry("C_ZIPCODE", "PostalCode"),
            entry("C_CITY", "City"),
            entry("C_STATE_PROV", "StateProv"),
            entry("C_CTRY", "Country"),
            entry("C_PRIM_EMAIL", "Email1"),
            entry("C_ALT_EMAIL", "Email2"));

    /** Customer.txt, under the names that the XML has for its fields. */
    private static final String FIELDS = """
            C_ID C_TAX_ID C_ST_ID C_L_NAME C_F_NAME C_M_NAME C_GNDR C_TIER C_DOB
            C_ADLINE1 C_ADLINE2 C_ZIPCODE C_CITY C_STATE_PROV C_CTRY
            C_PHONE_1.C_CTRY_CODE C_PHONE_1.C_AREA_CODE C_PHONE_1.C_LOCAL C_PHONE_1.C_EXT
            C_PHONE_2.C_CTRY_CODE C_PHONE_2.C_AREA_CODE C_PHONE_2.C_LOCAL C_PHONE_2.C_EXT
            C_PHONE_3.C_CTRY_CODE C_PHONE_3.C_AREA_CODE C_PHONE_3.C_LOCAL C_PHONE_3.C_EXT
            C_PRIM_EMAIL C_ALT_EMAIL C_LCL_TX_ID C_NAT_TX_ID""";

    final History versions = new History("SK_CustomerID", "CustomerID");

    private final Lookups lookups;
    private final Prospects prospects;
    private final Accounts accounts;
    private final Messages messages;

    Customers(Lookups lookups, Prospects prospects, Accounts accounts, Messages messages) {
        this.lookups = lookups;
        this.prospects = prospects;
        this.accounts = accounts;
        this.messages = messages;
    }

    void loadHistory(Batch batch) throws IOException {
        for (Action action : CustomerActions.read(batch)) {
            apply(action, batch);
        }
        for (String id : versions.keys()) {
            versions.current(id).setAll(prospects.demographicsOf(versions.current(id)));
        }
    }

    private void apply(Action action, Batch batch) {
        String id = action.customer().get("C_ID");
        LocalDate day = action.day();
        switch (action.type()) {
            case "NEW" -> {
                Row customer = replace(action.customer(), day, batch).set("Status", "Active");
                action.accounts().forEach(account -> accounts.open(account, customer, day, batch));
            }
            case "UPDCUST" -> accounts.follow(update(action.customer(), day, batch), batch);
            case "INACT" -> {
                Row customer = versions.change(id, day, batch).set("Status", "Inactive");
                accounts.follow(customer, batch).forEach(account -> account.set("Status", "Inactive"));
            }
            case "ADDACCT" -> action.accounts().forEach(a -> accounts.open(a, versions.current(id), day, batch));
            case "UPDACCT" -> action.accounts().forEach(a -> accounts.update(a, versions.current(id), day, batch));
            case "CLOSEACCT" -> {
                for (Row account : action.accounts()) {
                    accounts.update(account, versions.current(id), day, batch).set("Status", "Inactive");
                }
            }
            default -> throw new IllegalArgumentException("Unknown action [" + action.type() + "]");
        }
    }

    void loadChanges(Batch batch) throws IOException {
        Map<String, String> statusBefore = new HashMap<>();
        versions.keys().forEach(id -> statusBefore.put(id, versions.current(id).get("Status")));
        for (Row line : batch.readChanges("Customer.txt", FIELDS)) {
            replace(line, batch.date(), batch).set("Status", lookups.status(line.get("C_ST_ID")));
        }
        for (String id : versions.keys()) {
            Row demographics = prospects.demographicsOf(versions.current(id));
            if (!versions.current(id).includes(demographics)) {
                versions.change(id, batch.date(), batch).setAll(demographics);
            }
            Row customer = versions.current(id);
            if (customer.date("EffectiveDate").equals(batch.date())) {
                List<Row> followers = accounts.follow(customer, batch);
                if (customer.is("Status", "Inactive") && !"Inactive".equals(statusBefore.get(id))) {
                    followers.forEach(account -> account.set("Status", "Inactive"));
                }
            }
        }
    }

    /** Applies a whole image, in which a field that is absent is NULL. */
    private Row replace(Row fields, LocalDate day, Batch batch) {
        Row whole = new Row().set("C_PHONE_1", null).set("C_PHONE_2", null).set("C_PHONE_3", null);
        for (String name : FIELDS.split("\\s+")) {
            whole.set(name, null);
        }
        whole.setAll(fields);
        raiseAlerts(whole, batch);
        return update(whole, day, batch).setAll(Prospects.noDemographics());
    }

    private void raiseAlerts(Row fields, Batch batch) {
        String subject = "C_ID = " + fields.get("C_ID");
        String tier = Objects.toString(fields.get("C_TIER"), "");
        if (!List.of("1", "2", "3").contains(tier)) {
            messages.alert(batch, "DimCustomer", "Invalid customer tier", subject + ", C_TIER = " + tier);
        }
        LocalDate born = fields.date("C_DOB");
        if (born.isAfter(batch.date()) || born.isBefore(batch.date().minusYears(100))) {
            messages.alert(batch, "DimCustomer", "DOB out of range", subject + ", C_DOB = " + born);
        }
    }

    private Row update(Row fields, LocalDate day, Batch batch) {
        Row customer = versions.change(fields.get("C_ID"), day, batch);
        for (String name : fields.names()) {
            String value = fields.get(name);
            switch (name) {
                case "C_GNDR" -> customer.set("Gender", gender(value));
                case "C_LCL_TX_ID" -> setTax(customer, "LocalTaxRate", value);
                case "C_NAT_TX_ID" -> setTax(customer, "NationalTaxRate", value);
                case "C_PHONE_1", "C_PHONE_2", "C_PHONE_3" ->
                    customer.set(name.replace("C_PHONE_", "Phone"), phone(fields, name));
                default -> {
                    if (COPIED_FIELDS.containsKey(name)) {
                        customer.set(COPIED_FIELDS.get(name), value);
                    }
                }
            }
        }
        return customer;
    }

    private void setTax(Row customer, String column, String id) {
        customer.set(column, id == null ? null : lookups.taxRates.get(id).get("TX_RATE"))
                .set(
                        column + "Desc",
                        id == null ? null : lookups.taxRates.get(id).get("TX_NAME"));
    }

    private static String gender(String given) {
        String upper = Objects.toString(given, "").toUpperCase(Locale.ROOT);
        return upper.equals("M") || upper.equals("F") ? upper : "U";
    }

    private static String phone(Row fields, String phone) {
        String country = part(fields, phone + ".C_CTRY_CODE");
        String area = part(fields, phone + ".C_AREA_CODE");
        String local = part(fields, phone + ".C_LOCAL");
        if (local.isEmpty()) {
            return null;
        }
        String number = local + part(fields, phone + ".C_EXT");
        if (area.isEmpty()) {
            return number;
        }
        return (country.isEmpty() ? "" : "+" + country + " ") + "(" + area + ") " + number;
    }

    private static String part(Row fields, String name) {
        return fields.names().contains(name) ? Objects.toString(fields.get(name), "") : "";
    }
}
