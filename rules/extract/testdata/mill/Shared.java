package mill;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

class Shared {
  static final Set<Wheel.Type> HARMLESS;

  static {
    EnumSet<Wheel.Type> types = EnumSet.noneOf(Wheel.Type.class);
    types.add(Wheel.Type.TICK);
    types.addAll(EnumSet.of(Wheel.Type.STOP, Wheel.Type.JAM));
    types.remove(Wheel.Type.JAM);
    HARMLESS = Collections.unmodifiableSet(types);
  }
}
