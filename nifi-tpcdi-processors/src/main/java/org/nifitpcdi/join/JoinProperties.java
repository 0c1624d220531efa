package org.nifitpcdi.join;

import static org.nifitpcdi.processor.Properties.option;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.nifitpcdi.processor.Failures;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;
import org.nifitpcdi.record.Names;

/** The properties of {@link JoinRecordBatches}, and their values as the plain classes take them. */
final class JoinProperties {
    static final PropertyDescriptor ORIGINAL_READER = reader("Original Record Reader", Role.ORIGINAL);
    static final PropertyDescriptor ENRICHMENT_READER = reader("Enrichment Record Reader", Role.ENRICHMENT);
    static final PropertyDescriptor WRITER =
            Properties.writer("Writes the joined records.").build();

    static final PropertyDescriptor BATCH_KEY = Properties.text(
                    "Batch Key",
                    "Pairs the FlowFiles: the two halves of a batch have the same value, and no other FlowFile has it. "
                            + "A FlowFile for which it is empty goes to failure.")
            .required(true)
            .defaultValue("${enrichment.group.id}")
            .build();

    static final PropertyDescriptor BATCH_ROLE = Properties.text(
                    "Batch Role", "Which half a FlowFile is: ORIGINAL or ENRICHMENT, in any case.")
            .required(true)
            .defaultValue("${enrichment.role}")
            .build();

    static final PropertyDescriptor KEYS = Properties.text(
                    "Join Keys",
                    "The fields that must be equal, as a=b, c=d with the original's field first. A name by itself "
                            + "stands for both sides. Numbers match by value across types, and null matches nothing.")
            .required(true)
            .addValidator(JoinProperties::validatePairs)
            .build();

    static final PropertyDescriptor TYPE = Properties.choice(
            "Join Type",
            "Which records come out.",
            option("left", "Each original record once per match, or once with nulls if it has none."),
            option("inner", "Each original record once per match."),
            option("full", "As left, and then the enrichment records that nothing matched."),
            option("semi", "The original records that have a match, once each and without enrichment fields."),
            option("anti", "The original records that have no match, without enrichment fields."));

    static final PropertyDescriptor OUTPUTS = Properties.text(
                    "Output Fields",
                    "The fields to write, in order and comma-separated: a name, original.name, enrichment.name, "
                            + "original.* or enrichment.*. Write new=name to rename one. Unset: all fields.")
            .addValidator(JoinProperties::validatePairs)
            .build();

    static final PropertyDescriptor CLASH = Properties.choice(
            "Name Clash Strategy",
            "What becomes of an enrichment field with the name of an original field, when all fields of both sides are "
                    + "written. A join key that has one name on both sides is written once, and is no clash.",
            option("prefix", "Its name gets the prefix " + OutputFields.CLASH_PREFIX + "."),
            option("drop", "It is left out."),
            option("fail", "Both FlowFiles go to failure."));

    static final PropertyDescriptor UNIQUE = Properties.flag(
            "Require Unique Enrichment Keys",
            "Whether a batch goes to failure if two of its enrichment records have the same key. Otherwise an original "
                    + "record comes out once for each of them.");

    static final PropertyDescriptor MEMORY = new PropertyDescriptor.Builder()
            .name("Memory Limit")
            .description("Roughly the most heap that each concurrent task uses for records. A batch whose enrichment "
                    + "needs more is joined through temporary files, with the same result.")
            .required(true)
            .addValidator(StandardValidators.DATA_SIZE_VALIDATOR)
            .defaultValue("64 MB")
            .build();

    static final PropertyDescriptor TIMEOUT = Properties.period(
                    "Timeout",
                    "How long a half waits for its partner before it goes to timeout. The wait starts again when the "
                            + "processor does, so downtime never counts.",
                    Duration.ofDays(365))
            .required(true)
            .defaultValue("10 min")
            .build();

    static final PropertyDescriptor MAX_WAITING = new PropertyDescriptor.Builder()
            .name("Maximum Waiting FlowFiles")
            .description("The most halves that wait at once, each with its attributes on the heap. One more goes to "
                    + "failure, unless it completes a pair.")
            .required(true)
            .addValidator(StandardValidators.POSITIVE_INTEGER_VALIDATOR)
            .defaultValue("50000")
            .build();

    static final PropertyDescriptor REMEMBERED = new PropertyDescriptor.Builder()
            .name("Remembered Batches")
            .description("How many of the latest joined batch keys are kept, until the processor stops. A FlowFile "
                    + "with one of them is a repeat, and goes to failure. 0 lets a key be used again at once.")
            .required(true)
            .addValidator(StandardValidators.NON_NEGATIVE_INTEGER_VALIDATOR)
            .defaultValue("10000")
            .build();

    static final PropertyDescriptor ZONE = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(Properties.ZONE)
            .description("The zone of a date or time key that has no offset, where the other side's has one. An id "
                    + "such as Europe/Oslo.")
            .build();

    static final List<PropertyDescriptor> ALL = List.of(
            ORIGINAL_READER,
            ENRICHMENT_READER,
            WRITER,
            BATCH_KEY,
            BATCH_ROLE,
            KEYS,
            TYPE,
            OUTPUTS,
            CLASH,
            UNIQUE,
            MEMORY,
            TIMEOUT,
            MAX_WAITING,
            REMEMBERED,
            ZONE);

    private JoinProperties() {}

    static JoinSpec spec(ProcessContext context, Map<String, String> attributes) {
        Settings settings = new Settings(context, attributes);
        return new JoinSpec(
                JoinType.valueOf(settings.required(TYPE).toUpperCase(Locale.ROOT)),
                pairs(KEYS.getName(), settings.required(KEYS)),
                context.getProperty(OUTPUTS).isSet() ? pairs(OUTPUTS.getName(), settings.required(OUTPUTS)) : List.of(),
                JoinSpec.Clash.valueOf(settings.required(CLASH).toUpperCase(Locale.ROOT)),
                settings.is(UNIQUE, "true"),
                context.getProperty(MEMORY).asDataSize(DataUnit.B).longValue(),
                settings.zone());
    }

    static Pairing.Limits limits(ProcessContext context) {
        return new Pairing.Limits(
                context.getProperty(TIMEOUT).asDuration(),
                context.getProperty(MAX_WAITING).asInteger(),
                context.getProperty(REMEMBERED).asInteger());
    }

    static RecordReaderFactory reader(ProcessContext context, Role half) {
        return context.getProperty(half == Role.ORIGINAL ? ORIGINAL_READER : ENRICHMENT_READER)
                .asControllerService(RecordReaderFactory.class);
    }

    private static PropertyDescriptor reader(String name, Role half) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description("Reads the FlowFile whose role is " + half + ".")
                .identifiesControllerService(RecordReaderFactory.class)
                .required(true)
                .build();
    }

    private static List<Names.Pair> pairs(String property, String text) {
        List<Names.Pair> pairs = Names.pairs(text);
        if (pairs.isEmpty()
                || pairs.stream()
                        .anyMatch(pair -> pair.left().isEmpty() || pair.right().isEmpty())) {
            throw new IllegalArgumentException(property + " [" + text + "] is not a list such as a=b, c");
        }
        return pairs;
    }

    private static ValidationResult validatePairs(String subject, String text, ValidationContext context) {
        try {
            if (!context.isExpressionLanguagePresent(text)) {
                pairs(subject, text);
            }
            return new ValidationResult.Builder().subject(subject).valid(true).build();
        } catch (IllegalArgumentException e) {
            return Properties.invalid(subject, Failures.describe(e));
        }
    }
}
