package org.nifitpcdi.processor;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Load;
import org.nifitpcdi.database.LoadCounts;
import org.nifitpcdi.database.LoadGroup;
import org.nifitpcdi.database.LoadLedger;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.Names;

/** Runs a {@link Loader} on each FlowFile, exactly once per load id. */
@WritesAttributes({
    @WritesAttribute(attribute = "record.count", description = "The number of records in the FlowFile."),
    @WritesAttribute(attribute = "records.loaded", description = "The number of records that were applied."),
    @WritesAttribute(attribute = "records.unchanged", description = "The number of records that changed nothing."),
    @WritesAttribute(attribute = "records.rejected", description = "The number of records that went to rejected."),
    @WritesAttribute(attribute = "load.replayed", description = "True if this load id had been committed before."),
    @WritesAttribute(attribute = DatabaseProcessor.ERROR, description = "On failure and retry, the cause.")
})
public abstract class LoadProcessor extends DatabaseProcessor {
    public static final PropertyDescriptor IGNORED_FIELDS = Properties.text(
                    "Ignored Fields", "Fields that are not stored, comma-separated.")
            .build();

    public static final PropertyDescriptor UNMATCHED_FIELDS = Properties.choice(
            "Unmatched Fields",
            "What a field with no column does.",
            Properties.option("fail", "The FlowFile fails, so that no data is dropped unnoticed."),
            Properties.option("ignore", "The field is not stored."));

    public static final PropertyDescriptor LOAD_ID = Properties.text(
                    "Load Id",
                    "Identifies a load of this processor into this table. A FlowFile whose id has been committed "
                            + "changes no row, and gives the same outputs and counts as the first time.")
            .required(true)
            .defaultValue("${uuid}")
            .build();

    public static final PropertyDescriptor LOAD_ID_RETENTION = Properties.period(
            "Load Id Retention",
            "How long a load id is remembered. Emptying or recreating the table forgets all of its ids, unless it is refilled before the next load.",
            "30 days",
            Duration.ofDays(36_500));

    public static final PropertyDescriptor WRITER = Properties.writer("Writes the rejected records.")
            .dependsOn(Properties.BAD_RECORDS, "reject")
            .build();

    private final Set<Long> inspectedTables = ConcurrentHashMap.newKeySet();

    /** A table as a FlowFile's properties spell it. */
    private record TableName(@Nullable String schema, String name) {}

    private record Planned(Job job, List<Table> tables, FieldMatching matching, Load load) {}

    protected LoadProcessor(List<PropertyDescriptor> own) {
        super(
                Stream.concat(own.stream(), Stream.of(IGNORED_FIELDS, UNMATCHED_FIELDS, LOAD_ID, LOAD_ID_RETENTION))
                        .toList(),
                WRITER);
    }

    /** The names of the tables that are loaded. */
    protected abstract List<String> tableNames(Settings settings);

    /** The loader that the settings describe, for the tables in the order of their names. */
    protected abstract Loader loader(Settings settings, Dialect database, List<Table> tables, FieldMatching matching)
            throws SQLException;

    /** The statements that create a table, which is missing. {@code fields} is empty where they are not known. */
    protected List<String> creation(
            Settings settings, Dialect database, String name, FieldMatching matching, List<RecordField> fields)
            throws SQLException {
        throw SetupException.noTable(settings.optional(Properties.SCHEMA), name, "");
    }

    /** Gives the statements back if the flag lets the processor create tables, and otherwise suggests them. */
    protected static List<String> ifAllowed(
            Settings settings,
            PropertyDescriptor flag,
            String name,
            List<RecordField> fields,
            List<String> statements) {
        if (!settings.is(flag, "true")) {
            throw SetupException.noTable(
                    settings.optional(Properties.SCHEMA),
                    name,
                    ". Set " + flag.getName() + (fields.isEmpty() ? "" : ", or run: " + String.join("; ", statements)));
        }
        return statements;
    }

    /** Field on the left, column on the right. */
    protected List<Names.Pair> renames(Settings settings) {
        return List.of();
    }

    /** Writes further outputs of a load or its replay, and gives further attributes. The table is the first. */
    protected Map<String, String> report(
            Job job, Dialect database, Table table, FieldMatching matching, LoadLedger ledger)
            throws SQLException, IOException {
        return Map.of();
    }

    @Override
    protected final Object target(Settings settings) {
        return Arrays.asList(settings.optional(Properties.SCHEMA), tableNames(settings));
    }

    @Override
    protected final String check(Settings settings, Dialect database) throws SQLException {
        FieldMatching matching = matching(settings);
        List<RecordField> fields = settings.declaredFields(getLogger());
        List<Table> tables = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (String name : tableNames(settings)) {
            Optional<Table> table = find(settings, database, name);
            table.ifPresent(tables::add);
            if (table.isEmpty()) {
                creation(settings, database, name, matching, fields);
                missing.add(name);
            }
        }
        if (!missing.isEmpty()) {
            return "Table " + missing + " will be created from the first FlowFile";
        }
        Loader loader = loader(settings, database, tables, matching);
        loader.check(fields);
        if (fields.isEmpty()) {
            matching.renames().forEach(rename -> tables.getFirst().column(rename.right()));
        }
        return loader.warning().orElse("Table " + tables + " has the columns that the properties name");
    }

    @Override
    protected final List<Result> process(List<Job> jobs, Dialect database)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        LoadGroup group = new LoadGroup(database);
        Map<TableName, Table> known = new HashMap<>();
        List<Planned> planned = new ArrayList<>();
        for (Job job : jobs) {
            planned.add(plan(job, database, known, group));
        }
        List<Load.Outcome> outcomes = group.run();
        String location = database.location();
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < jobs.size(); i++) {
            results.add(result(planned.get(i), outcomes.get(i), database, location));
            jobs.get(i).finish();
        }
        return results;
    }

    private Planned plan(Job job, Dialect database, Map<TableName, Table> known, LoadGroup group)
            throws SQLException, IOException, MalformedRecordException {
        Settings settings = job.settings();
        LoadLedger.Key key =
                new LoadLedger.Key(getIdentifier(), settings.required(LOAD_ID), settings.duration(LOAD_ID_RETENTION));
        FieldMatching matching = matching(settings);
        List<Table> tables = new ArrayList<>();
        for (String name : tableNames(settings)) {
            TableName spelling = new TableName(settings.optional(Properties.SCHEMA), name);
            Table table = known.get(spelling);
            if (table == null) {
                table = table(job, database, name, matching);
                known.put(spelling, table);
            }
            tables.add(table);
        }
        Loader loader = loader(settings, database, tables, matching);
        if (inspectedTables.addAll(tables.stream().map(Table::id).toList())) {
            loader.warning().ifPresent(warning -> getLogger().warn("{}", warning));
        }
        return new Planned(job, tables, matching, group.add(tables, loader, key, settings.badRecords(), job::read));
    }

    private Result result(Planned planned, Load.Outcome outcome, Dialect database, String location)
            throws SQLException, IOException, MalformedRecordException {
        Job job = planned.job;
        LoadLedger ledger = planned.load.ledger();
        LoadCounts counts = outcome.counts();
        if (counts.rejected() > 0) {
            writeRejected(job, ledger, job.settings());
        }
        Map<String, String> attributes =
                new HashMap<>(report(job, database, planned.tables.getFirst(), planned.matching, ledger));
        attributes.putAll(Map.of(
                "record.count", Long.toString(counts.total()),
                "records.loaded", Long.toString(counts.loaded()),
                "records.unchanged", Long.toString(counts.unchanged()),
                "records.rejected", Long.toString(counts.rejected()),
                "load.replayed", Boolean.toString(outcome.replayed())));
        return new Result(
                null,
                attributes,
                Map.of(
                        "Records Loaded", counts.loaded(),
                        "Records Unchanged", counts.unchanged(),
                        "Records Rejected", counts.rejected()),
                location + "/" + planned.tables.stream().map(Table::toString).collect(Collectors.joining(",")));
    }

    /** Picks the rejected records out of the FlowFile by the ledger, so that a replay gives the same ones. */
    private static void writeRejected(Job job, LoadLedger ledger, Settings settings)
            throws SQLException, IOException, MalformedRecordException {
        if (settings.badRecords() != Load.BadRecords.REJECT) {
            throw new SetupException("This Load Id was committed with rejected records: to get them, set Bad Record "
                    + "Strategy to reject again");
        }
        try (RecordReader reader = job.read()) {
            long number = 0;
            LoadLedger.Rows rows = ledger.rejects();
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                BadRecord bad = LoadLedger.reject(row);
                Record record = null;
                for (; number < bad.position().number(); number++) {
                    record = reader.nextRecord();
                }
                if (record == null) {
                    throw new SetupException("This Load Id was committed for other content: make it unique");
                }
                job.reject(record, bad);
            }
        }
    }

    /** Finds the table, or creates it if the processor may. */
    private Table table(Job job, Dialect database, String name, FieldMatching matching)
            throws SQLException, IOException, MalformedRecordException {
        Settings settings = job.settings();
        Optional<Table> found = find(settings, database, name);
        if (found.isPresent()) {
            return found.get();
        }
        List<RecordField> fields;
        try (RecordReader reader = job.read()) {
            fields = reader.getSchema().getFields();
        }
        List<String> statements = creation(settings, database, name, matching, fields);
        if (fields.isEmpty()) {
            throw new SetupException("Cannot create table [" + name + "] from a FlowFile that has no fields");
        }
        database.lockForDdl();
        for (String sql : find(settings, database, name).isEmpty() ? statements : List.<String>of()) {
            database.execute(sql);
        }
        return database.describe(settings.optional(Properties.SCHEMA), name);
    }

    private static Optional<Table> find(Settings settings, Dialect database, String name) throws SQLException {
        return database.find(settings.optional(Properties.SCHEMA), name);
    }

    private FieldMatching matching(Settings settings) {
        return new FieldMatching(
                renames(settings),
                Names.split(settings.optional(IGNORED_FIELDS)),
                settings.is(UNMATCHED_FIELDS, "ignore"),
                settings.zone());
    }
}
