package org.nifitpcdi.vault.hash;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.vault.hash.HashSpec.Input;
import org.nifitpcdi.vault.hash.HashSpec.Kind;

/** A {@link HashPlan} bound to the fields of one schema. For one thread. */
public final class RecordHasher {
    private final HashPlan plan;
    private final List<RecordField> fields;
    private final List<String> names;
    private final List<String> optional;
    private final List<Bound> computed = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private final @Nullable Object[] hashes;

    /** Where an input comes from: a field, an earlier hash, or neither if both are -1. */
    private record Source(int field, int hash) {}

    private static final class Bound {
        private final int output;
        private final Hasher hasher;
        private final Source[] sources;
        private final @Nullable Object[] values;

        Bound(int output, Hasher hasher, List<Source> sources) {
            this.output = output;
            this.hasher = hasher;
            this.sources = sources.toArray(Source[]::new);
            values = new Object[sources.size()];
        }
    }

    /**
     * Finds the inputs among the fields.
     *
     * @param optional the inputs that are null if they are not among them
     * @throws IllegalArgumentException if another is missing, unless the fields are those of a delete
     */
    public RecordHasher(HashPlan plan, List<RecordField> fields, List<String> optional, ZoneId zone) {
        this.plan = plan;
        this.fields = fields;
        this.optional = optional.stream().map(Names::fold).toList();
        names = fields.stream().map(RecordField::getFieldName).toList();
        List<HashSpec> specs = plan.hashes();
        hashes = new Object[specs.size()];
        boolean keysOnly = hasKeysOnly(specs);
        for (int i = 0; i < specs.size(); i++) {
            HashSpec spec = specs.get(i);
            List<String> missing = spec.inputs().stream()
                    .filter(this::isMissing)
                    .map(Input::field)
                    .toList();
            if (missing.isEmpty()) {
                computed.add(bind(i, spec, zone));
            } else if (keysOnly) {
                skipped.add(spec.output());
            } else {
                throw spec.invalid("the records lack " + missing + "; their fields are " + names
                        + ". Correct the name, or list it in Optional Fields");
            }
        }
    }

    /** The outputs that stay null because the records have only keys. */
    public List<String> skipped() {
        return skipped;
    }

    /** The hashes of a record, each bytes or null, in the order of the plan's outputs. The next call reuses the array. */
    public @Nullable Object[] hash(IntFunction<@Nullable Object> record) throws InvalidValueException {
        for (Bound bound : computed) {
            for (int i = 0; i < bound.sources.length; i++) {
                Source source = bound.sources[i];
                if (source.hash >= 0) {
                    bound.values[i] = hashes[source.hash];
                } else if (source.field >= 0) {
                    bound.values[i] = record.apply(source.field);
                }
            }
            hashes[bound.output] = bound.hasher.hash(bound.values);
        }
        return hashes;
    }

    private Bound bind(int output, HashSpec spec, ZoneId zone) {
        List<Input> inputs = new ArrayList<>();
        List<Source> sources = new ArrayList<>();
        for (Input input : spec.inputs()) {
            int field = fieldIndex(input);
            sources.add(new Source(field, plan.hashIndex(input)));
            Cast cast = field < 0
                    ? input.cast()
                    : input.cast().from(fields.get(field).getDataType());
            inputs.add(new Input(input.column(), input.field(), cast));
        }
        return new Bound(output, new Hasher(spec.withInputs(inputs), plan.scheme(), zone), sources);
    }

    /**
     * Whether the schema is what a reader infers from deletes: it has a whole key, and none of the payload. A misspelt
     * name is told apart if the payload has other fields; otherwise the loader refuses the null hashdiff.
     */
    private boolean hasKeysOnly(List<HashSpec> specs) {
        List<HashSpec> keys =
                specs.stream().filter(spec -> spec.kind() == Kind.KEY).toList();
        Set<String> keyFields = keys.stream()
                .flatMap(key -> key.inputs().stream())
                .map(input -> Names.fold(input.field()))
                .collect(Collectors.toSet());
        List<Input> payload = specs.stream()
                .filter(spec -> spec.kind() == Kind.HASHDIFF)
                .flatMap(spec -> spec.inputs().stream())
                .filter(input -> !keyFields.contains(Names.fold(input.field())))
                .toList();
        return keys.stream().anyMatch(key -> key.inputs().stream().noneMatch(this::isMissing))
                && !payload.isEmpty()
                && payload.stream().allMatch(input -> fieldIndex(input) < 0);
    }

    private boolean isMissing(Input input) {
        int hash = plan.hashIndex(input);
        if (hash >= 0) {
            return skipped.contains(plan.outputs().get(hash));
        }
        return fieldIndex(input) < 0 && !optional.contains(Names.fold(input.field()));
    }

    private int fieldIndex(Input input) {
        return plan.hashIndex(input) >= 0 ? -1 : Names.indexOf(names, input.field());
    }
}
