package mill;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.yarn.event.AbstractEvent;
import org.apache.hadoop.yarn.state.*;

/** Uses every overload of addTransition, and every way to spell a set or a hook. */
public class Wheel {
  enum State { IDLE, TURNING, STOPPING, STILL, FAILED, FLOODED }
  enum Type { START, TICK, STOP, STOPPED, JAM, FLOOD }

  static class Event extends AbstractEvent<Type> {
    Event(Type type) { super(type); }
  }

  private static final Count COUNT = new Count();
  private static final Set<Type> LATE = EnumSet.of(Type.TICK, Type.STOP);

  private static final StateMachineFactory<Wheel, State, Type, Event> FACTORY =
      new StateMachineFactory<Wheel, State, Type, Event>(State.IDLE)
          .addTransition(State.IDLE, EnumSet.of(State.TURNING, State.IDLE), Type.START, new Start())
          .addTransition(State.IDLE, State.IDLE, Type.STOP)
          .addTransition(State.IDLE, State.STILL, Type.STOP) // replaces the last
          .addTransition(State.TURNING, State.TURNING, Type.TICK, COUNT)
          .addTransition(State.TURNING, EnumSet.of(State.STOPPING), Type.STOP, new Halt())
          .addTransition(State.TURNING, EnumSet.of(State.FAILED), Type.JAM, new Halt())
          .addTransition(State.TURNING, EnumSet.of(State.TURNING), Type.START, new Go(State.TURNING))
          .addTransition(State.STOPPING, State.STOPPING, LATE, COUNT)
          .addTransition(State.STOPPING, EnumSet.of(State.STILL), Type.STOPPED, new Settle())
          .addTransition(State.STILL, State.STILL, Shared.HARMLESS)
          .addTransition(State.FAILED, State.FAILED, EnumSet.complementOf(EnumSet.of(Type.TICK)))
          .addTransition(State.FLOODED, State.FLOODED, EnumSet.range(Type.JAM, Type.FLOOD), null)
          .installTopology();

  private final StateMachine<State, Type, Event> machine = FACTORY.make(this);
  private long turns;
  private State remembered;

  State state() { return machine.getCurrentState(); }

  void open() throws IOException {
    assert turns >= 0;
    if (turns * 1.5 > 100) throw new IOException("worn after " + turns);
  }

  State inspect() { return turns > 9 ? State.FAILED : remembered; }

  static class Count implements SingleArcTransition<Wheel, Event> {
    public void transition(Wheel wheel, Event event) { wheel.turns++; }
  }

  /** Returns FAILED, which its arc does not declare. */
  static class Start implements MultipleArcTransition<Wheel, Event, State> {
    public State transition(Wheel wheel, Event event) {
      try {
        wheel.open();
      } catch (IOException e) {
        return State.FAILED;
      }
      return wheel.turns > 0 ? State.TURNING : wheel.state();
    }
  }

  /** Serves two arcs, and gives each only what it declares. */
  static class Halt implements MultipleArcTransition<Wheel, Event, State> {
    public State transition(Wheel wheel, Event event) {
      switch (event.getType()) {
        case JAM: return State.FAILED;
        case STOP: return wheel.state() == State.TURNING ? State.STOPPING : State.STILL;
        default: throw new IllegalStateException();
      }
    }
  }

  static class Go implements MultipleArcTransition<Wheel, Event, State> {
    private final State target;
    Go(State target) { this.target = target; }
    public State transition(Wheel wheel, Event event) { return target; }
  }

  /** Returns FAILED through a helper. */
  static class Settle implements MultipleArcTransition<Wheel, Event, State> {
    public State transition(Wheel wheel, Event event) {
      return wheel.turns == 0 ? State.STILL : wheel.inspect();
    }
  }
}
