package org.nifitpcdi.join;

import org.apache.nifi.serialization.record.RecordField;
import org.nifitpcdi.record.Names;

/** One part of the join key: its index on each side, or -1 on a side without a schema, and how it is compared. */
record KeyField(int original, int enrichment, KeyType type) {
    static KeyField resolve(Names.Pair names, Input original, Input enrichment) {
        int left = original.require(names.left());
        int right = enrichment.require(names.right());
        KeyType leftType = typeOf(original, left);
        KeyType rightType = typeOf(enrichment, right);
        if (left >= 0 && right >= 0 && !leftType.meets(rightType)) {
            throw new IllegalArgumentException("Cannot compare the original's " + describe(original, left)
                    + " with the enrichment's " + describe(enrichment, right));
        }
        return new KeyField(left, right, leftType.with(rightType));
    }

    int index(Role side) {
        return side == Role.ORIGINAL ? original : enrichment;
    }

    private static KeyType typeOf(Input input, int index) {
        return index < 0 ? KeyType.TEXT : KeyType.of(input.fields().get(index), input.sqlTimes());
    }

    private static String describe(Input input, int index) {
        RecordField field = input.fields().get(index);
        return "field [" + field.getFieldName() + "] of type "
                + field.getDataType().getFieldType();
    }
}
