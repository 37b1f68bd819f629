-- The members who pressed "Ping me too" on a group's reminder.
CREATE TABLE reminder_pings (
    reminder INTEGER NOT NULL,
    member   INTEGER NOT NULL,
    PRIMARY KEY (reminder, member)
) STRICT, WITHOUT ROWID;

CREATE INDEX reminder_pings_by_member ON reminder_pings (member);

CREATE TRIGGER reminder_removed AFTER DELETE ON reminders BEGIN
    DELETE FROM reminder_pings WHERE reminder = old.id;
END;

CREATE TRIGGER reminder_made_personal AFTER UPDATE OF for_all ON reminders WHEN NOT new.for_all BEGIN
    DELETE FROM reminder_pings WHERE reminder = new.id;
END;
