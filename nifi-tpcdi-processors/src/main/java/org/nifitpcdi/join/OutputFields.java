package org.nifitpcdi.join;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** Works out which fields a join gives, what they are called and where their values come from. */
final class OutputFields {
    static final String CLASH_PREFIX = "enrichment_";

    private static final String ALL = "*";

    private final JoinSpec spec;
    private final Input original;
    private final Input enrichment;
    private final List<KeyField> keys;
    private final List<KeyField> sharedKeys;

    /** An output field, with its index on each side or -1. Only a key that both sides share has two. */
    record Output(RecordField field, int original, int enrichment) {
        int index(Role side) {
            return side == Role.ORIGINAL ? original : enrichment;
        }
    }

    /** A field as the user names it, with its side if that is given. */
    private record Source(@Nullable Role side, String name) {
        static Source parse(String text) {
            String[] parts = text.split("\\.", 2);
            Role side = parts.length == 2 ? Role.parse(parts[0]).orElse(null) : null;
            return new Source(side, side == null ? text : parts[1].strip());
        }
    }

    OutputFields(JoinSpec spec, Input original, Input enrichment, List<KeyField> keys) {
        this.spec = spec;
        this.original = original;
        this.enrichment = enrichment;
        this.keys = keys;
        sharedKeys = keys.stream().filter(this::isShared).toList();
    }

    List<Output> resolve() {
        List<Names.Pair> wanted = spec.outputs().isEmpty()
                ? Names.pairs(spec.type().combines() ? "original.*, enrichment.*" : "original.*")
                : spec.outputs();
        boolean wholeOriginal =
                wanted.stream().anyMatch(item -> Source.parse(item.right()).equals(new Source(Role.ORIGINAL, ALL)));
        List<Output> outputs = new ArrayList<>();
        for (Names.Pair item : wanted) {
            outputs.addAll(expand(item, wholeOriginal));
        }
        Set<String> names = new HashSet<>();
        for (Output output : outputs) {
            if (!names.add(output.field.getFieldName())) {
                throw new IllegalArgumentException("Two output fields are named [" + output.field.getFieldName()
                        + "]: rename one in Output Fields");
            }
        }
        return outputs;
    }

    private List<Output> expand(Names.Pair item, boolean wholeOriginal) {
        Source source = Source.parse(item.right());
        boolean renamed = !item.left().equals(item.right());
        if (source.side == Role.ENRICHMENT && !spec.type().combines()) {
            throw new IllegalArgumentException(
                    "Output Fields names [" + item.right() + "], but a semi or anti join gives only original fields");
        }
        if (!source.name.equals(ALL)) {
            return List.of(named(renamed ? item.left() : source.name, source));
        }
        if (renamed || source.side == null) {
            throw new IllegalArgumentException("Output Fields takes * only as original.* or enrichment.*");
        }
        return source.side == Role.ORIGINAL ? allOriginal() : allEnrichment(wholeOriginal);
    }

    private Output named(String name, Source source) {
        if (source.side == Role.ENRICHMENT) {
            return output(name, -1, enrichment.require(source.name));
        }
        if (source.side == Role.ORIGINAL || !spec.type().combines()) {
            return output(name, original.require(source.name), -1);
        }
        int left = Names.indexOf(original.names(), source.name);
        int right = Names.indexOf(enrichment.names(), source.name);
        if (left >= 0 && right >= 0 && sharedWith(left) != right) {
            throw new IllegalArgumentException("Both sides have a field [" + source.name
                    + "]: in Output Fields, put original. or enrichment. before it");
        }
        if (left < 0 && right < 0 && original.hasSchema() && enrichment.hasSchema()) {
            throw new IllegalArgumentException("Neither side has a field [" + source.name + "]; the original has "
                    + original.names() + " and the enrichment " + enrichment.names());
        }
        return output(name, left, right);
    }

    private List<Output> allOriginal() {
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < original.names().size(); i++) {
            outputs.add(output(original.names().get(i), i, sharedWith(i)));
        }
        return outputs;
    }

    private List<Output> allEnrichment(boolean besideOriginal) {
        Set<String> taken = original.names().stream().map(Names::fold).collect(Collectors.toSet());
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < enrichment.names().size(); i++) {
            int index = i;
            String name = enrichment.names().get(i);
            if (!besideOriginal || !taken.contains(Names.fold(name))) {
                outputs.add(output(name, -1, i));
            } else if (!mayDrop(i) && sharedKeys.stream().noneMatch(key -> key.enrichment() == index)) {
                outputs.add(output(renameClash(name), -1, i));
            }
        }
        return outputs;
    }

    /** In a full join, an unmatched enrichment record has its key nowhere else. */
    private boolean mayDrop(int field) {
        return spec.clash() == JoinSpec.Clash.DROP
                && (spec.type() != JoinType.FULL || keys.stream().noneMatch(key -> key.enrichment() == field));
    }

    private String renameClash(String name) {
        if (spec.clash() == JoinSpec.Clash.FAIL) {
            throw new IllegalArgumentException(
                    "Both sides have a field [" + name + "]: choose or rename it in Output Fields");
        }
        return CLASH_PREFIX + name;
    }

    /** Defaults and aliases stay behind, since a writer would put them in place of a null. */
    private Output output(String name, int left, int right) {
        if (left < 0 && right < 0) {
            return new Output(new RecordField(name, RecordFieldType.STRING.getDataType()), -1, -1);
        }
        RecordField field =
                left >= 0 ? original.fields().get(left) : enrichment.fields().get(right);
        boolean nullable = field.isNullable()
                || field.getDefaultValue() != null
                || spec.type().mayLack(left >= 0 ? Role.ORIGINAL : Role.ENRICHMENT);
        boolean fromEnrichment = left < 0 || spec.type() == JoinType.FULL;
        return new Output(new RecordField(name, field.getDataType(), nullable), left, fromEnrichment ? right : -1);
    }

    /** The enrichment field that is one with an original field, or -1. */
    private int sharedWith(int originalField) {
        return sharedKeys.stream()
                .filter(key -> key.original() == originalField)
                .mapToInt(KeyField::enrichment)
                .findFirst()
                .orElse(-1);
    }

    /** A full join fills a shared key from either side, so there one type has to hold the values of both. */
    private boolean isShared(KeyField key) {
        if (key.original() < 0 || key.enrichment() < 0) {
            return false;
        }
        RecordField left = original.fields().get(key.original());
        RecordField right = enrichment.fields().get(key.enrichment());
        return Names.fold(left.getFieldName()).equals(Names.fold(right.getFieldName()))
                && (spec.type() != JoinType.FULL || left.getDataType().equals(right.getDataType()));
    }
}
