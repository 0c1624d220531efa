package org.nifitpcdi.sample.tpcdi;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** All that happens to one customer and their accounts, told action by action in time order. */
final class CustomerStory {
    private static final int MAX_ACCOUNTS = 4;
    private static final List<String> PURPOSES = List.of("savings", "pension", "college fund", "trading", "trust");

    private final Sample sample;
    private final Employees employees;
    private final Dice dice;
    private final Person person;
    private final List<Action> actions = new ArrayList<>();
    private final List<Change> accounts = new ArrayList<>();
    private Change customer;
    private Visit visit;
    private int second;
    private List<Listing> listings = List.of(Listing.PLAIN, Listing.PLAIN, Listing.PLAIN);

    CustomerStory(Sample sample, Employees employees, int id, Visit joining) {
        this.sample = sample;
        this.employees = employees;
        dice = sample.dice("customer", id);
        person = Person.of(sample, id);
        customer = Change.blank(id);
        visit = joining;
    }

    static int accountId(int customer, int position) {
        return customer * MAX_ACCOUNTS + position;
    }

    List<Action> actionsAt(Visit wanted) {
        return actions.stream().filter(action -> action.visit() == wanted).toList();
    }

    Listing listing(Batch batch) {
        return listings.get(batch.id() - 1);
    }

    boolean isActive() {
        return customer.value(Field.C_ST_ID) == Status.ACTV;
    }

    CustomerStory at(Visit next) {
        visit = next;
        second = 0;
        return this;
    }

    /** Without this, the actions of a visit share one second. */
    CustomerStory later() {
        second++;
        return this;
    }

    /** How the person appears among the prospects of each batch. */
    CustomerStory listed(Listing inBatch1, Listing inBatch2, Listing inBatch3) {
        listings = List.of(inBatch1, inBatch2, inBatch3);
        return this;
    }

    CustomerStory join(int accountCount) {
        return join(accountCount, Map.of());
    }

    CustomerStory join(int accountCount, Map<Field, ?> overrides) {
        Map<Field, Object> values = firstValues();
        values.putAll(overrides);
        customer = customer.then(values);
        for (int position = 0; position < accountCount; position++) {
            openAccount();
        }
        return tell(Action.Type.NEW, List.copyOf(accounts));
    }

    CustomerStory update(Map<Field, ?> values) {
        customer = customer.then(values);
        return tell(Action.Type.UPDCUST, List.of());
    }

    CustomerStory move(int home) {
        return update(address(home));
    }

    CustomerStory updateContact() {
        return update(contact());
    }

    CustomerStory leave() {
        customer = customer.then(Map.of(Field.C_ST_ID, Status.INAC));
        accounts.replaceAll(account -> account.then(Map.of(Field.CA_ST_ID, Status.INAC)));
        return tell(Action.Type.INACT, List.of());
    }

    CustomerStory addAccount() {
        openAccount();
        return tell(Action.Type.ADDACCT, List.of(accounts.getLast()));
    }

    CustomerStory updateAccount(int position, Map<Field, ?> values) {
        return changeAccount(Action.Type.UPDACCT, position, values);
    }

    CustomerStory changeBroker(int position) {
        return updateAccount(position, Map.of(Field.CA_B_ID, employees.anyBroker(dice)));
    }

    CustomerStory closeAccount(int position) {
        return changeAccount(Action.Type.CLOSEACCT, position, Map.of(Field.CA_ST_ID, Status.INAC));
    }

    private CustomerStory changeAccount(Action.Type type, int position, Map<Field, ?> values) {
        accounts.set(position, accounts.get(position).then(values));
        return tell(type, List.of(accounts.get(position)));
    }

    private CustomerStory tell(Action.Type type, List<Change> named) {
        actions.add(new Action(visit, second, type, customer, named, accounts.size()));
        return this;
    }

    private void openAccount() {
        accounts.add(Change.blank(accountId(customer.id(), accounts.size()))
                .then(Map.of(
                        Field.CA_TAX_ST, dice.below(3),
                        Field.CA_B_ID, employees.anyBroker(dice),
                        Field.CA_NAME, dice.mostly(person.lastName() + " " + dice.pick(PURPOSES)),
                        Field.CA_ST_ID, Status.ACTV)));
    }

    private Map<Field, Object> firstValues() {
        Map<Field, Object> values = new EnumMap<>(Field.class);
        values.put(Field.C_ST_ID, Status.ACTV);
        values.put(Field.C_TAX_ID, "9" + dice.digits(2) + "-" + dice.digits(2) + "-" + dice.digits(4));
        if (!person.gender().isEmpty()) {
            values.put(Field.C_GNDR, person.gender());
        }
        if (!dice.oneIn(20)) {
            values.put(Field.C_TIER, dice.between(1, 3));
        }
        values.put(Field.C_DOB, LocalDate.of(1925, 1, 1).plusDays(dice.below(64 * 365)));
        values.put(Field.C_L_NAME, person.lastName());
        values.put(Field.C_F_NAME, person.firstName());
        values.put(Field.C_M_NAME, person.middleInitial());
        values.putAll(address(0));
        values.putAll(contact());
        // The audit wants more than 300 local taxes in use, so they go round and are not drawn.
        values.put(Field.C_LCL_TX_ID, ReferenceFiles.localTaxId(customer.id() % ReferenceFiles.LOCAL_TAXES));
        values.put(Field.C_NAT_TX_ID, ReferenceFiles.nationalTaxId(customer.id() % ReferenceFiles.NATIONAL_TAXES));
        return values;
    }

    private Map<Field, Object> address(int home) {
        Address address = Address.ofPerson(sample, customer.id(), home);
        return Map.of(
                Field.C_ADLINE1, address.line1(),
                Field.C_ADLINE2, address.line2(),
                Field.C_ZIPCODE, address.postalCode(),
                Field.C_CITY, address.city(),
                Field.C_STATE_PROV, address.state(),
                Field.C_CTRY, address.country());
    }

    private Map<Field, Object> contact() {
        return Map.of(
                Field.C_PRIM_EMAIL, dice.mostly(person.email(dice)),
                Field.C_ALT_EMAIL, dice.percent(50) ? person.email(dice) : "",
                Field.C_PHONE_1, Phone.partial(dice),
                Field.C_PHONE_2, Phone.partial(dice),
                Field.C_PHONE_3, dice.percent(30) ? Phone.partial(dice) : Phone.NONE);
    }
}
