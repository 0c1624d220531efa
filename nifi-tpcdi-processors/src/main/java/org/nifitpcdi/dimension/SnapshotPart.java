package org.nifitpcdi.dimension;

import java.util.List;
import org.apache.nifi.components.PropertyDescriptor;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.LoadLedger;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.processor.LoadProcessor;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;

/**
 * What a FlowFile's attributes say about the snapshot that it belongs to.
 *
 * @param index from 0 or from 1
 * @param time null if the records or the clock give it
 * @param closeLimit the percentage of the live keys that the snapshot may close
 */
record SnapshotPart(
        String id, int index, int count, @Nullable String time, int closeLimit) {
    private static final int MAX_PARTS = 1_000_000;

    static final PropertyDescriptor INPUT = Properties.choice(
            "Input Type",
            "What the records are.",
            Properties.option("changes", "Changes. A key that has none stays as it is."),
            Properties.option(
                    "snapshot",
                    "All live keys at one time. A key that is missing is closed, once all parts have arrived."));

    static final PropertyDescriptor COUNT = text(
                    "Snapshot Part Count",
                    "The number of FlowFiles that make up the snapshot. Set it to 1 for a snapshot in one FlowFile.")
            .required(true)
            .defaultValue("${fragment.count}")
            .build();

    static final PropertyDescriptor ID = text(
                    "Snapshot Id",
                    "The same in all parts of one snapshot, and new for the next. A snapshot of one part needs none.")
            .required(true)
            .defaultValue("${fragment.identifier}")
            .build();

    static final PropertyDescriptor INDEX = text(
                    "Snapshot Part",
                    "The number of this part, counted from 0 or from 1. A snapshot of one part needs none.")
            .required(true)
            .defaultValue("${fragment.index}")
            .build();

    static final PropertyDescriptor TIME = text(
                    "Snapshot Time",
                    "When the snapshot was taken, in ISO 8601. Unset: the Effective Time Field, which must then be the same in all "
                            + "records, or else the time at which the first part is loaded.")
            .build();

    static final PropertyDescriptor CLOSE_LIMIT = text(
                    "Snapshot Close Limit",
                    "The percentage of the live keys that a snapshot may close. One that would close more is taken to be "
                            + "incomplete, and fails. Up to 10 keys may always be closed, unless they are the last.")
            .required(true)
            .defaultValue("50")
            .build();

    static final List<PropertyDescriptor> PROPERTIES = List.of(INPUT, COUNT, ID, INDEX, TIME, CLOSE_LIMIT);

    /** Null if the input is not a snapshot. */
    static @Nullable SnapshotPart of(Settings settings) {
        if (!settings.is(INPUT, "snapshot")) {
            return null;
        }
        if (settings.optional(COUNT) == null) {
            throw new SetupException(
                    "Snapshot Part Count is empty for this FlowFile. If it holds the whole snapshot, set it to 1");
        }
        int count = settings.number(COUNT, 1, MAX_PARTS);
        String id = count == 1 ? settings.required(LoadProcessor.LOAD_ID) : settings.required(ID);
        if (id.length() > LoadLedger.MAX_ID_LENGTH) {
            throw new SetupException("Snapshot Id must have at most " + LoadLedger.MAX_ID_LENGTH + " characters");
        }
        return new SnapshotPart(
                id,
                count == 1 ? 0 : settings.number(INDEX, 0, count),
                count,
                settings.optional(TIME),
                settings.number(CLOSE_LIMIT, 0, 100));
    }

    private static PropertyDescriptor.Builder text(String name, String description) {
        return Properties.text(name, description).dependsOn(INPUT, "snapshot");
    }
}
