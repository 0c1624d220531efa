package org.nifitpcdi.sample.tpcdi;

import java.time.LocalDate;
import java.util.List;

/** The audit's figures on the customers and accounts of one batch. */
final class CustomerCounts {
    private static final List<String> VALID_TIERS = List.of("1", "2", "3");

    private final Batch batch;
    private final AuditFile.Counter addedAccounts;
    private final AuditFile.Counter closedAccounts;
    private final AuditFile.Counter updatedAccounts;
    private final AuditFile.Counter withoutAccountVersion;
    private final AuditFile.Counter joined;
    private final AuditFile.Counter updated;
    private final AuditFile.Counter withoutCustomerVersion;
    private final AuditFile.Counter left;
    private final AuditFile.Counter tooOld;
    private final AuditFile.Counter tooYoung;
    private final AuditFile.Counter invalidTiers;

    CustomerCounts(Batch batch, SourceFile customers, SourceFile accounts) {
        this.batch = batch;
        addedAccounts = accounts.counter("DimAccount", "CA_ADDACCT");
        closedAccounts = accounts.counter("DimAccount", "CA_CLOSEACCT");
        updatedAccounts = accounts.counter("DimAccount", "CA_UPDACCT");
        withoutAccountVersion = accounts.counter("DimAccount", "CA_ID_HIST");
        joined = customers.counter("DimCustomer", "C_NEW");
        updated = customers.counter("DimCustomer", "C_UPDCUST");
        withoutCustomerVersion = customers.counter("DimCustomer", "C_ID_HIST");
        left = customers.counter("DimCustomer", "C_INACT");
        tooOld = customers.counter("DimCustomer", "C_DOB_TO");
        tooYoung = customers.counter("DimCustomer", "C_DOB_TY");
        invalidTiers = customers.counter("DimCustomer", "C_TIER_INV");
    }

    /** Counts what one customer did on one day. */
    void addVisit(List<Action> actions) {
        actions.forEach(this::add);
        long customerChanges = actions.stream().filter(Action::changesCustomer).count();
        long folded = Math.max(0, customerChanges - 1);
        withoutCustomerVersion.add(folded);
        if (batch.isIncremental()) {
            int rows = actions.stream()
                    .mapToInt(action -> action.accounts().size())
                    .sum();
            withoutAccountVersion.add(rows - Action.distinctAccounts(actions));
        } else {
            // In the history, the audit expects an account version for every action, the customer's own included.
            long versions = customerChanges > 0 ? actions.getLast().accountsHeld() : Action.distinctAccounts(actions);
            withoutAccountVersion.add(Math.max(0, actions.size() - folded - versions));
        }
    }

    private void add(Action action) {
        AuditFile.Counter counter =
                switch (action.type()) {
                    case NEW -> joined;
                    case UPDCUST -> updated;
                    case INACT -> left;
                    case ADDACCT -> addedAccounts;
                    case UPDACCT -> updatedAccounts;
                    case CLOSEACCT -> closedAccounts;
                };
        counter.increment();
        boolean isNew = action.type() == Action.Type.NEW;
        if (isNew && batch.isIncremental()) {
            addedAccounts.add(action.accounts().size());
        }
        if (batch.isIncremental() ? action.changesCustomer() : isNew) {
            addAlerts(action.customer());
        }
    }

    private void addAlerts(Change customer) {
        LocalDate birth = (LocalDate) customer.value(Field.C_DOB);
        tooOld.incrementIf(birth.isBefore(batch.earliestValidBirth()));
        tooYoung.incrementIf(birth.isAfter(batch.date()));
        invalidTiers.incrementIf(
                !VALID_TIERS.contains(customer.value(Field.C_TIER).toString()));
    }
}
