package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Writes Customer.txt and Account.txt, in which every row is a whole image. */
final class CustomerChangeFiles {
    private static final List<Field> PERSONAL = List.of(
            Field.C_TAX_ID,
            Field.C_ST_ID,
            Field.C_L_NAME,
            Field.C_F_NAME,
            Field.C_M_NAME,
            Field.C_GNDR,
            Field.C_TIER,
            Field.C_DOB);
    private static final List<Field> LAST =
            List.of(Field.C_PRIM_EMAIL, Field.C_ALT_EMAIL, Field.C_LCL_TX_ID, Field.C_NAT_TX_ID);

    private CustomerChangeFiles() {}

    static void write(Sample sample, Customers customers, Batch batch) throws IOException {
        try (SourceFile customerFile = new SourceFile(sample, batch, "Customer.txt");
                SourceFile accountFile = new SourceFile(sample, batch, "Account.txt")) {
            CustomerCounts counts = new CustomerCounts(batch, customerFile, accountFile);
            for (int id = 0; id < customers.ids().end(batch); id++) {
                List<Action> actions = customers.story(id).actionsAt(Visit.of(batch));
                for (Action action : actions) {
                    writeCustomer(customerFile, action);
                    writeAccounts(accountFile, action);
                }
                counts.addVisit(actions);
            }
        }
    }

    private static void writeCustomer(SourceFile file, Action action) throws IOException {
        if (!action.changesCustomer()) {
            return;
        }
        Change customer = action.customer();
        List<Object> fields = new ArrayList<>();
        fields.add(customer.id());
        PERSONAL.forEach(field -> fields.add(customer.value(field)));
        EnumSet.range(Field.C_ADLINE1, Field.C_CTRY).forEach(field -> fields.add(customer.value(field)));
        for (Field field : Field.PHONES) {
            fields.addAll((customer.value(field) instanceof Phone phone ? phone : Phone.NONE).parts());
        }
        LAST.forEach(field -> fields.add(customer.value(field)));
        file.change(action.type() == Action.Type.NEW, fields.toArray());
    }

    private static void writeAccounts(SourceFile file, Action action) throws IOException {
        for (Change account : action.accounts()) {
            file.change(
                    action.type() == Action.Type.NEW || action.type() == Action.Type.ADDACCT,
                    account.id(),
                    account.value(Field.CA_B_ID),
                    action.customer().id(),
                    account.value(Field.CA_NAME),
                    account.value(Field.CA_TAX_ST),
                    account.value(Field.CA_ST_ID));
        }
    }
}
