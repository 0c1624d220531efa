package org.nifitpcdi.processor;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;

/** The properties that the database processors have in common. */
public final class Properties {
    public static final PropertyDescriptor READER = new PropertyDescriptor.Builder()
            .name("Record Reader")
            .description("Reads the incoming records.")
            .identifiesControllerService(RecordReaderFactory.class)
            .required(true)
            .build();

    public static final PropertyDescriptor POOL = new PropertyDescriptor.Builder()
            .name("Database Connection Pooling Service")
            .description("The pool of connections to the database. Each task uses one connection at a time.")
            .identifiesControllerService(DBCPService.class)
            .required(true)
            .build();

    public static final PropertyDescriptor SCHEMA = text(
                    "Schema Name", "The database schema. Unset: the connection's default. In MySQL, a database.")
            .build();

    public static final PropertyDescriptor BAD_RECORDS = choice(
            "Bad Record Strategy",
            "What a record that cannot be used does to its FlowFile. Content that the reader cannot parse always "
                    + "fails the FlowFile.",
            option("fail", "The whole FlowFile goes to failure."),
            option("reject", "The record goes to rejected with its reason, and the rest go on."));

    public static final PropertyDescriptor ZONE = text(
                    "Time Zone",
                    "The zone of a time that has none where its column has one, and the zone in which a column "
                            + "without one stores a time that has one. An id such as Europe/Oslo.")
            .required(true)
            .defaultValue("UTC")
            .build();

    public static final PropertyDescriptor FLOWFILES_PER_TRANSACTION = new PropertyDescriptor.Builder()
            .name("FlowFiles Per Transaction")
            .description("The most waiting FlowFiles that share a transaction, up to 1 MB in all. They are applied in "
                    + "order, and a bad one fails alone.")
            .addValidator(StandardValidators.createLongValidator(1, 10_000, true))
            .required(true)
            .defaultValue(Integer.toString(RecordProcessor.MOST_FLOWFILES))
            .build();

    public static final PropertyDescriptor STATEMENT_TIMEOUT = period(
            "Statement Timeout",
            "The longest that one statement may run before the FlowFile goes to retry. A large FlowFile is split into "
                    + "many statements.",
            "10 min",
            Duration.ofDays(24));

    public static final PropertyDescriptor LOCK_TIMEOUT = period(
            "Lock Timeout",
            "The longest wait for a lock, such as another load's on the same dimension, before the FlowFile goes to "
                    + "retry.",
            "2 min",
            Duration.ofDays(24));

    private Properties() {}

    /** A text property that may use the FlowFile's attributes. */
    public static PropertyDescriptor.Builder text(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES);
    }

    /** A required property with a few fixed values, of which the first is the default. */
    public static PropertyDescriptor choice(String name, String description, AllowableValue... values) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .required(true)
                .allowableValues(values)
                .defaultValue(values[0])
                .build();
    }

    /** One of the values of a {@link #choice}. */
    public static AllowableValue option(String value, String description) {
        return new AllowableValue(value, value, description);
    }

    /** The record writer, described by what it writes. */
    public static PropertyDescriptor.Builder writer(String description) {
        return new PropertyDescriptor.Builder()
                .name("Record Writer")
                .description(description)
                .identifiesControllerService(RecordSetWriterFactory.class)
                .required(true);
    }

    /** A property that is false by default. */
    public static PropertyDescriptor flag(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .required(true)
                .allowableValues("true", "false")
                .defaultValue("false")
                .build();
    }

    /** A length of time. */
    public static PropertyDescriptor.Builder period(String name, String description, Duration longest) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .addValidator(StandardValidators.createTimePeriodValidator(
                        1, TimeUnit.MILLISECONDS, longest.toDays(), TimeUnit.DAYS));
    }

    static PropertyDescriptor period(String name, String description, String defaultValue, Duration longest) {
        return period(name, description, longest)
                .required(true)
                .defaultValue(defaultValue)
                .build();
    }

    /** The finding that NiFi shows as "subject is invalid because reason". */
    public static ValidationResult invalid(String subject, String reason) {
        return new ValidationResult.Builder()
                .subject(subject)
                .explanation(reason)
                .build();
    }
}
