package org.nifitpcdi.sample.tpcdi;

import static org.nifitpcdi.sample.tpcdi.Field.CA_NAME;
import static org.nifitpcdi.sample.tpcdi.Field.CA_ST_ID;
import static org.nifitpcdi.sample.tpcdi.Field.CA_TAX_ST;
import static org.nifitpcdi.sample.tpcdi.Field.C_ADLINE2;
import static org.nifitpcdi.sample.tpcdi.Field.C_ALT_EMAIL;
import static org.nifitpcdi.sample.tpcdi.Field.C_CITY;
import static org.nifitpcdi.sample.tpcdi.Field.C_CTRY;
import static org.nifitpcdi.sample.tpcdi.Field.C_DOB;
import static org.nifitpcdi.sample.tpcdi.Field.C_PHONE_1;
import static org.nifitpcdi.sample.tpcdi.Field.C_PHONE_2;
import static org.nifitpcdi.sample.tpcdi.Field.C_PHONE_3;
import static org.nifitpcdi.sample.tpcdi.Field.C_PRIM_EMAIL;
import static org.nifitpcdi.sample.tpcdi.Field.C_TIER;
import static org.nifitpcdi.sample.tpcdi.Listing.ABSENT;
import static org.nifitpcdi.sample.tpcdi.Listing.MOVED;
import static org.nifitpcdi.sample.tpcdi.Listing.PLAIN;
import static org.nifitpcdi.sample.tpcdi.Listing.RETIRED;
import static org.nifitpcdi.sample.tpcdi.Listing.RICHER;
import static org.nifitpcdi.sample.tpcdi.Visit.BATCH_2;
import static org.nifitpcdi.sample.tpcdi.Visit.BATCH_3;
import static org.nifitpcdi.sample.tpcdi.Visit.FIRST;
import static org.nifitpcdi.sample.tpcdi.Visit.FOURTH;
import static org.nifitpcdi.sample.tpcdi.Visit.SECOND;
import static org.nifitpcdi.sample.tpcdi.Visit.THIRD;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The stories of the first customers, which hold the cases that chance would seldom give. Each has an account by the
 * second visit, which is before trading starts. Nobody leaves twice or comes back, because the audit takes the number
 * of departures for the number of inactive customers.
 */
final class RareCustomers {
    /** By customer id. */
    static final List<Consumer<CustomerStory>> STORIES = List.of(
            RareCustomers::changesOftenInOneDay,
            RareCustomers::clearsFields,
            RareCustomers::changesNothing,
            RareCustomers::changesAlongWithAccounts,
            RareCustomers::joinsWithoutAccount,
            RareCustomers::usesAwkwardText,
            RareCustomers::actsAfterLeaving,
            RareCustomers::leavesInBatch2,
            RareCustomers::raisesAlertsInLaterBatches,
            story -> story.join(2).later().leave(),
            story -> story.join(1, Map.of(C_TIER, 7, C_DOB, Batch.HISTORY.date())),
            story ->
                    story.join(1, Map.of(C_TIER, "", C_DOB, Batch.HISTORY.date().plusDays(1))),
            story -> story.join(1, Map.of(C_TIER, 0, C_DOB, Batch.HISTORY.earliestValidBirth())),
            story -> story.join(
                    1, Map.of(C_DOB, Batch.HISTORY.earliestValidBirth().minusDays(1))),
            story -> story.join(2).listed(PLAIN, RICHER, PLAIN),
            story -> story.join(1).listed(PLAIN, RETIRED, RICHER).at(BATCH_3).updateContact(),
            story -> story.join(1).listed(PLAIN, ABSENT, ABSENT).at(BATCH_3).updateContact(),
            story -> story.join(1).listed(PLAIN, ABSENT, RICHER),
            story -> story.join(1).listed(ABSENT, PLAIN, ABSENT),
            story -> story.join(1).listed(ABSENT, ABSENT, PLAIN),
            story -> story.join(1).listed(PLAIN, MOVED, MOVED),
            story -> story.join(1).listed(MOVED, MOVED, MOVED).at(BATCH_2).move(Listing.OTHER_HOME),
            story -> story.join(1).at(BATCH_2).move(2).at(BATCH_3).move(0),
            story -> story.join(1).at(THIRD).move(2),
            story -> story.join(1).listed(PLAIN, PLAIN, RICHER).at(FOURTH).leave());

    private RareCustomers() {}

    /** The first customer to join in each incremental batch. */
    static void joinsAndChangesInOneBatch(CustomerStory story) {
        story.join(1).updateContact().changeBroker(0).addAccount().closeAccount(1);
    }

    private static void changesOftenInOneDay(CustomerStory story) {
        story.join(1).later().update(Map.of(C_TIER, 1));
        story.at(FIRST).update(Map.of(C_TIER, 2, C_CITY, "Tieton")).update(Map.of(C_TIER, 3));
        story.later().updateContact();
        story.at(SECOND).addAccount().later().closeAccount(1);
        // The audit allows no version without a tax status, so it is cleared only for part of a day.
        story.at(THIRD).updateAccount(0, Map.of(CA_NAME, "Replaced", CA_TAX_ST, ""));
        story.updateAccount(0, Map.of(CA_NAME, "Kept")).later().updateAccount(0, Map.of(CA_TAX_ST, 2));
        story.at(BATCH_2).update(Map.of(C_TIER, 1)).update(Map.of(C_TIER, 2));
        story.changeBroker(0).updateAccount(0, Map.of(CA_NAME, "Renamed"));
        story.at(BATCH_3).updateContact().leave();
    }

    private static void clearsFields(CustomerStory story) {
        Phone phone = new Phone("1", "416", "555-0100", "12");
        Map<Field, Object> filled = Map.of(
                C_TIER,
                2,
                C_ADLINE2,
                "Rear door",
                C_CTRY,
                "Canada",
                C_PRIM_EMAIL,
                "first.box@mail.example",
                C_ALT_EMAIL,
                "second.box@mail.example",
                C_PHONE_1,
                phone,
                C_PHONE_2,
                phone,
                C_PHONE_3,
                phone);
        story.join(1, filled).updateAccount(0, Map.of(CA_NAME, "Named"));
        story.at(FIRST).update(Map.of(C_TIER, "", C_ADLINE2, "", C_ALT_EMAIL, "", C_PHONE_1, Phone.NONE));
        story.at(SECOND).update(Map.of(C_CTRY, "", C_PRIM_EMAIL, "", C_PHONE_2, ""));
        story.at(THIRD).updateAccount(0, Map.of(CA_NAME, ""));
        story.at(FOURTH).update(Map.of(C_PHONE_3, new Phone("", "", "555-0199", "")));
        story.at(BATCH_2).update(filled).updateAccount(0, Map.of(CA_NAME, "Named again"));
        story.at(BATCH_3).update(Map.of(C_TIER, "", C_ADLINE2, "", C_CTRY, "", C_PRIM_EMAIL, "", C_PHONE_1, ""));
        story.updateAccount(0, Map.of(CA_NAME, ""));
    }

    private static void changesNothing(CustomerStory story) {
        story.join(1, Map.of(C_TIER, 1));
        story.at(FIRST).update(Map.of(C_TIER, 1));
        story.at(SECOND).update(Map.of());
        story.at(THIRD).updateAccount(0, Map.of());
        story.at(BATCH_2).update(Map.of());
        story.at(BATCH_3).updateAccount(0, Map.of());
    }

    private static void changesAlongWithAccounts(CustomerStory story) {
        story.join(3);
        story.at(FIRST).updateContact().later().changeBroker(0);
        story.at(SECOND).changeBroker(1).later().updateContact();
        story.at(THIRD).closeAccount(2);
        story.at(FOURTH).updateContact();
        story.at(BATCH_2).updateContact().closeAccount(1);
        story.at(BATCH_3).updateContact().addAccount();
    }

    private static void joinsWithoutAccount(CustomerStory story) {
        story.join(0);
        story.at(FIRST).updateContact();
        story.at(SECOND).addAccount();
    }

    private static void usesAwkwardText(CustomerStory story) {
        story.join(2, Map.of(C_CITY, " Saint Orrin's "));
        story.at(FIRST).updateAccount(0, Map.of(CA_NAME, "<Rock & \"Roll\"> isn't &amp;"));
        story.at(SECOND).updateAccount(1, Map.of(CA_NAME, "  C:\\new\\table \\N "));
        story.at(THIRD).update(Map.of(C_ADLINE2, "\\N"));
        story.at(BATCH_2).update(Map.of(C_ADLINE2, "\"The Nook\", back\\"));
        story.updateAccount(0, Map.of(CA_NAME, "\"Rainy day fund"));
        story.at(BATCH_3).updateAccount(1, Map.of(CA_NAME, " it's \\t 100% ${mine}\\"));
    }

    private static void actsAfterLeaving(CustomerStory story) {
        story.join(3);
        story.at(SECOND).changeBroker(0).later().leave().later().changeBroker(1);
        story.at(THIRD).updateAccount(0, Map.of(CA_NAME, "Dormant"));
        story.at(FOURTH).closeAccount(2);
        story.at(BATCH_2).updateContact();
    }

    private static void leavesInBatch2(CustomerStory story) {
        story.join(2);
        story.at(BATCH_2).leave().updateAccount(1, Map.of(CA_ST_ID, Status.ACTV));
    }

    /** In each batch, two births are on the bounds and two are one day beyond them. */
    private static void raisesAlertsInLaterBatches(CustomerStory story) {
        story.join(1, Map.of(C_TIER, 1));
        story.at(FIRST).update(Map.of(C_TIER, 9));
        for (Batch batch : List.of(Batch.SECOND, Batch.THIRD)) {
            story.at(Visit.of(batch))
                    .update(Map.of(C_TIER, 4, C_DOB, batch.date()))
                    .update(Map.of(C_TIER, "", C_DOB, batch.earliestValidBirth()))
                    .update(Map.of(C_TIER, 3, C_DOB, batch.date().plusDays(1)))
                    .update(Map.of(C_DOB, batch.earliestValidBirth().minusDays(1)));
        }
    }
}
