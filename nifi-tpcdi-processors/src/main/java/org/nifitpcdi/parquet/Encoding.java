package org.nifitpcdi.parquet;

import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** How values are stored in a column: its Parquet type, and the exact conversion to that type. */
record Encoding(
        PrimitiveTypeName primitive, int length, @Nullable LogicalTypeAnnotation logical, Encoder encoder) {
    /** Converts a value and hands it to its column. */
    @FunctionalInterface
    interface Encoder {
        void write(Object value, LeafWriter column) throws InvalidValueException;
    }

    Encoding(PrimitiveTypeName primitive, @Nullable LogicalTypeAnnotation logical, Encoder encoder) {
        this(primitive, 0, logical, encoder);
    }

    PrimitiveType type(String name, Repetition repetition) {
        return Types.primitive(primitive, repetition).length(length).as(logical).named(name);
    }
}
