package jdk;

import static jdk.Main.print;

import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.util.Date;
import java.util.function.Function;

final class Times {
  private Times() {}

  static class Stopped extends Clock {
    @Override
    public ZoneId getZone() {
      return ZoneOffset.ofHours(2);
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }

    @Override
    public Instant instant() {
      return Instant.ofEpochSecond(1_000_000_000L);
    }
  }

  @SuppressWarnings("serial")
  static class PlainDate extends Date {
    PlainDate(long millis) {
      super(millis);
    }
  }

  @SuppressWarnings("serial")
  static class LateDate extends PlainDate {
    LateDate() {
      super(5000);
    }

    @Override
    public Instant toInstant() {
      return super.toInstant().plusSeconds(60);
    }
  }

  static String kind(DayOfWeek day) {
    return switch (day) {
      case SATURDAY, SUNDAY -> "weekend";
      default -> "weekday";
    };
  }

  static void run() {
    LocalDate date = LocalDate.of(2024, 2, 28).plusDays(2);
    print(date, date.getDayOfWeek(), kind(date.getDayOfWeek()), date.isLeapYear());
    print(Period.between(date, LocalDate.parse("2025-04-05")), date.getEra());
    Duration duration = Duration.ofMinutes(135).plusMillis(7);
    print(duration, duration.toHoursPart(), duration.toSeconds(), duration.dividedBy(3));
    TemporalAdjuster nextWeek = temporal -> temporal.plus(1, ChronoUnit.WEEKS);
    print(date.with(nextWeek), date.with(TemporalAdjusters.lastDayOfMonth()));
    print(LocalDateTime.now(new Stopped()), new Stopped().millis());

    Function<Date, Instant> toInstant = Date::toInstant;
    Date[] dates = {new Date(1500), Date.from(Instant.EPOCH), new PlainDate(2500), new LateDate()};
    for (Date each : dates) {
      print(each.toInstant(), toInstant.apply(each));
    }
  }
}
