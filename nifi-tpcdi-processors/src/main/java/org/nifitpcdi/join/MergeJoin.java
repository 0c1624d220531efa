package org.nifitpcdi.join;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.spill.Packer;
import org.nifitpcdi.spill.Sorter;
import org.nifitpcdi.spill.Spool;
import org.nifitpcdi.spill.Unpacker;

/** Joins on disk: sorts both sides by key, merges them, and sorts the results back into the order of the records. */
final class MergeJoin implements AutoCloseable {
    private static final int BUFFERS = 4;
    private static final long SMALLEST_BUFFER = 1 << 14;
    private static final long AFTER_ALL_ORIGINALS = Long.MAX_VALUE;

    private final JoinSpec spec;
    private final ValueCodec codec = new ValueCodec();
    private final Packer packer = new Packer();
    private final Sorter originals;
    private final Sorter enrichments;
    private final Sorter results;
    private final Spool group;
    private long unmatched;

    /** A record as it comes out of a sort, with its key and values still packed. */
    private static final class Keyed {
        private final byte[] whole;
        private final byte[] key;
        private final long number;
        private final byte[] values;

        Keyed(byte[] whole) {
            Unpacker parts = new Unpacker(whole);
            this.whole = whole;
            key = (byte[]) requireNonNull(parts.value());
            number = parts.number();
            values = (byte[]) requireNonNull(parts.value());
        }

        static @Nullable Keyed next(Sorter.Cursor cursor) throws IOException {
            byte[] bytes = cursor.next();
            return bytes == null ? null : new Keyed(bytes);
        }
    }

    MergeJoin(JoinSpec spec) {
        this.spec = spec;
        long share = Math.max(spec.memoryBytes() / BUFFERS, SMALLEST_BUFFER);
        originals = new Sorter(share);
        enrichments = new Sorter(share);
        results = new Sorter(share);
        group = new Spool(share);
    }

    void addEnrichment(Side.Row row) {
        if (row.key() != null) {
            enrichments.add(keyed(row));
        } else if (spec.type() == JoinType.FULL) {
            addResult(AFTER_ALL_ORIGINALS, null, row.number(), codec.pack(row.values()));
        }
    }

    /** Reads what is left of both sides, and returns the number of original records without a match. */
    long join(Side original, Side enrichment, MatchSink sink) throws IOException, JoinException {
        for (Side.Row row = enrichment.next(); row != null; row = enrichment.next()) {
            addEnrichment(row);
        }
        for (Side.Row row = original.next(); row != null; row = original.next()) {
            if (row.key() != null) {
                originals.add(keyed(row));
            } else {
                match(row.number(), codec.pack(row.values()), false);
            }
        }
        merge(originals.sorted(), enrichments.sorted());
        Sorter.Cursor sorted = results.sorted();
        for (byte[] result = sorted.next(); result != null; result = sorted.next()) {
            Unpacker parts = new Unpacker(result);
            sink.accept(values(parts), values(parts));
        }
        return unmatched;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(originals::close, enrichments::close, results::close, group::close);
    }

    private void merge(Sorter.Cursor lefts, Sorter.Cursor rights) throws IOException, JoinException {
        Keyed left = Keyed.next(lefts);
        Keyed right = Keyed.next(rights);
        while (right != null) {
            byte[] key = right.key;
            right = readGroup(right, rights);
            boolean used = false;
            for (; left != null && Arrays.compareUnsigned(left.key, key) <= 0; left = Keyed.next(lefts)) {
                boolean matched = Arrays.equals(left.key, key);
                match(left.number, left.values, matched);
                used |= matched;
            }
            if (!used && spec.type() == JoinType.FULL) {
                addGroup(AFTER_ALL_ORIGINALS, null);
            }
        }
        for (; left != null; left = Keyed.next(lefts)) {
            match(left.number, left.values, false);
        }
    }

    /** Makes the enrichment records of one key the group, and returns the first of the next key. */
    private @Nullable Keyed readGroup(Keyed first, Sorter.Cursor rest) throws IOException, JoinException {
        group.clear();
        group.add(first.whole);
        Keyed next = Keyed.next(rest);
        for (; next != null && Arrays.equals(next.key, first.key); next = Keyed.next(rest)) {
            if (spec.uniqueKeys()) {
                throw JoinException.repeatedKey(codec.unpack(first.key), first.number, next.number);
            }
            group.add(next.whole);
        }
        return next;
    }

    private void match(long number, byte[] values, boolean matched) throws IOException {
        if (!matched) {
            unmatched++;
        }
        if (spec.type().givesAlone(matched)) {
            addResult(number, values, 0, null);
        } else if (matched && spec.type().combines()) {
            addGroup(number, values);
        }
    }

    private void addGroup(long number, byte @Nullable [] values) throws IOException {
        Sorter.Cursor members = group.read();
        for (Keyed member = Keyed.next(members); member != null; member = Keyed.next(members)) {
            addResult(number, values, member.number, member.values);
        }
    }

    private void addResult(long leftNumber, byte @Nullable [] left, long rightNumber, byte @Nullable [] right) {
        packer.orderBy(leftNumber);
        packer.orderBy(rightNumber);
        packer.value(left);
        packer.value(right);
        results.add(packer.finish());
    }

    private byte[] keyed(Side.Row row) {
        byte[] key = codec.pack(row.key());
        packer.orderBy(key);
        packer.orderBy(row.number());
        packer.value(key);
        packer.number(row.number());
        packer.value(codec.pack(row.values()));
        return packer.finish();
    }

    private @Nullable Object @Nullable [] values(Unpacker result) {
        return result.value() instanceof byte[] packed ? (Object[]) codec.unpack(packed) : null;
    }
}
