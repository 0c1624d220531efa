package org.nifitpcdi.bench.dimension;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Made-up customers. Each change follows from the seed, the customer's number and the day, so none need be stored. */
public final class Customers {
    public static final List<String> COLUMNS =
            List.of("name", "email", "segment", "credit_limit", "birth_date", "loyalty_points");

    private static final int EMAIL = COLUMNS.indexOf("email");
    private static final LocalDateTime DAY_ZERO = LocalDateTime.of(2024, 1, 1, 0, 0);
    private static final int SECONDS_PER_DAY = 86_400;
    private static final List<String> SEGMENTS =
            List.of("Consumer", "Corporate", "Home office", "Public sector", "Small business");
    private static final List<String> SYLLABLES = List.of(
            "an", "bel", "cor", "da", "én", "fi", "gus", "ha", "is", "jo", "ka", "lin", "mar", "no", "ros", "ten");

    private final long base;
    private final KeyType keyType;

    public Customers(long seed, KeyType keyType) {
        this.base = new SplittableRandom(seed).nextLong();
        this.keyType = keyType;
    }

    Object key(int customer) {
        if (keyType == KeyType.INTEGER) {
            return customer + 1L;
        }
        SplittableRandom random = random(customer, -1);
        return new UUID(random.nextLong(), random.nextLong());
    }

    /** A customer's first record, on day 0. */
    Change first(int customer) {
        return whole(customer, 0);
    }

    /** A record of all columns. Each value but the name is missing one time in ten. */
    public Change whole(int customer, int day) {
        SplittableRandom random = random(customer, day);
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < COLUMNS.size(); column++) {
            values.add(column > 0 && random.nextInt(10) == 0 ? null : value(column, random));
        }
        return new Change(key(customer), time(day, random), values);
    }

    /** A change of one or two columns. A few happen to repeat the stored values. */
    Change partial(int customer, int day) {
        SplittableRandom random = random(customer, day);
        return change(customer, day, random.nextInt(COLUMNS.size()), random);
    }

    /** A change of the email address and mostly of one more column, which always makes a version. */
    Change altering(int customer, int day) {
        return change(customer, day, EMAIL, random(customer, day));
    }

    /** Some of the numbers below the bound, each at most once and in random order. Each draw has its own. */
    public int[] draw(int count, int bound, int draw) {
        SplittableRandom random = random(-1, draw);
        int[] numbers = IntStream.range(0, bound).toArray();
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i, bound);
            int number = numbers[other];
            numbers[other] = numbers[i];
            numbers[i] = number;
        }
        return Arrays.copyOf(numbers, count);
    }

    /** All of the numbers below the count, in random order. */
    public IntStream shuffled(int count) {
        return IntStream.of(draw(count, count, -1));
    }

    private Change change(int customer, int day, int column, SplittableRandom random) {
        List<@Nullable Object> values = new ArrayList<>(Collections.nCopies(COLUMNS.size(), null));
        int another = random.nextInt(COLUMNS.size());
        values.set(column, value(column, random));
        values.set(another, value(another, random));
        return new Change(key(customer), time(day, random), values);
    }

    private SplittableRandom random(int customer, int day) {
        return new SplittableRandom(base + ((long) customer << Integer.SIZE) + day);
    }

    private static LocalDateTime time(int day, SplittableRandom random) {
        return DAY_ZERO.plusDays(day).plusSeconds(random.nextInt(SECONDS_PER_DAY));
    }

    private static Object value(int column, SplittableRandom random) {
        return switch (COLUMNS.get(column)) {
            case "name" -> word(random) + (random.nextInt(20) == 0 ? ", " : " ") + word(random);
            case "email" -> Long.toString(random.nextLong(Long.MAX_VALUE), Character.MAX_RADIX) + "@example.com";
            case "segment" -> SEGMENTS.get(random.nextInt(SEGMENTS.size()));
            case "credit_limit" -> BigDecimal.valueOf(random.nextInt(10_000_000), 2);
            case "birth_date" -> LocalDate.ofEpochDay(random.nextInt(-11_000, 13_000));
            default -> random.nextInt(100_000);
        };
    }

    private static String word(SplittableRandom random) {
        return random.ints(random.nextInt(2, 5), 0, SYLLABLES.size())
                .mapToObj(SYLLABLES::get)
                .collect(joining());
    }
}
