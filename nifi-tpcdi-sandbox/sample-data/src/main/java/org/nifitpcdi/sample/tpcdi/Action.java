package org.nifitpcdi.sample.tpcdi;

import java.util.List;

/**
 * One step in a customer's story.
 *
 * @param second counts from the start of the visit
 * @param accounts those that the action names
 * @param accountsHeld how many accounts the customer has afterwards, closed ones included
 */
record Action(Visit visit, int second, Type type, Change customer, List<Change> accounts, int accountsHeld) {
    /** The action types of CustomerMgmt.xml. */
    enum Type {
        NEW,
        UPDCUST,
        INACT,
        ADDACCT,
        UPDACCT,
        CLOSEACCT
    }

    boolean changesCustomer() {
        return type == Type.NEW || type == Type.UPDCUST || type == Type.INACT;
    }

    static long distinctAccounts(List<Action> actions) {
        return actions.stream()
                .flatMap(action -> action.accounts.stream())
                .map(Change::id)
                .distinct()
                .count();
    }
}
