package org.nifitpcdi.bench.sheet;

/**
 * How a set of generated records is cut and what it looks like.
 *
 * @param skewed whether a few keys have most of the records; otherwise each has one
 * @param stockReader whether our processors read with CSVReader, as their baselines always do in a load
 */
record Shape(String name, int records, int perFlowFile, int columns, boolean skewed, boolean stockReader) {
    static Shape oneFlowFile(String name, int records, int columns) {
        return new Shape(name, records, Integer.MAX_VALUE, columns, false, false);
    }

    static Shape flowFiles(int count, int perFlowFile) {
        return new Shape(
                "FlowFiles of " + perFlowFile, count * perFlowFile, perFlowFile, Sheet.FEWEST_COLUMNS, false, false);
    }

    /** Too much for the stock processors, which would take hours or more heap, and too long to repeat. */
    boolean isHuge() {
        return records > 2_000_000;
    }

    Shape withSkew() {
        return new Shape(name, records, perFlowFile, columns, true, stockReader);
    }

    Shape withStockReader() {
        return new Shape(name, records, perFlowFile, columns, skewed, true);
    }
}
