package org.nifitpcdi.parquet;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** Spreads one field's values over the columns beneath it, with Parquet's repetition and definition levels. */
abstract class FieldWriter {
    private final Type type;
    private final int definition;
    private final List<LeafWriter> leaves = new ArrayList<>();

    /** {@code definition} is the level at which the field has a value. */
    FieldWriter(Type type, int definition, List<? extends FieldWriter> children) {
        this.type = type;
        this.definition = definition;
        children.forEach(child -> leaves.addAll(child.leaves()));
    }

    abstract void writePresent(Object value, int repetition) throws InvalidValueException;

    final void write(@Nullable Object value, int repetition) throws InvalidValueException {
        if (value != null) {
            writePresent(value, repetition);
        } else if (type.isRepetition(Repetition.OPTIONAL)) {
            writeNothing(repetition, definition - 1);
        } else {
            throw new InvalidValueException("has no value, but the schema does not allow null");
        }
    }

    /** Marks in every column that the record ends at the given level. */
    void writeNothing(int repetition, int level) {
        for (LeafWriter leaf : leaves) {
            leaf.writeNothing(repetition, level);
        }
    }

    /** The columns, in the order of the file's schema. */
    List<LeafWriter> leaves() {
        return leaves;
    }

    final Type type() {
        return type;
    }

    final int definition() {
        return definition;
    }
}
