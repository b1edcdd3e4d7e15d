// Crash CAR.crumple: repeats the first crash of c_hashes in Unity's conventions and prints its hash, then tries the
// rest of the binding on the wreck.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Crumple;

static class Crash
{
    static readonly CrumpleConventions unity = Api.DefaultConventions(CrumpleEngine.Unity);
    static CrumpleModel model;

    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("expected " + what);
    }

    static CrumpleCar AddCar(CrumpleWorld world)
    {
        var def = Api.DefaultCarDef();
        def.Model = model;
        return Api.CarAdd(world, def);
    }

    static CrumpleCar HitTheWall(CrumpleWorld world)
    {
        var car = AddCar(world);
        var contact = Api.DefaultContact();
        contact.PointM = new CrumpleVec3(-0.5f, 0.5f, Api.ModelInfo(model, unity).Bounds.HighM.Z);
        contact.Normal = new CrumpleVec3(0, 0, -1);
        contact.Other = 7;
        var impacts = 0;
        for (var tick = -3; tick < 42; ++tick)
        {
            var state = Api.DefaultCarDef().State;
            state.Pose.PositionM.Z = tick < 0 ? 16f * tick / 60 : 0;
            state.VelocityMps.Z = tick < 0 ? 16 : 0;
            Api.CarReportState(car, state);
            if (tick == 0) Api.CarReportContact(car, contact);
            Api.WorldStep(world);
            impacts += Api.WorldEvents(world).Count(e => e.Type == CrumpleEventType.Impact && e.OtherBody == 7);
        }
        Expect(impacts > 0 && Api.CarStatus(car).Health.Front < 0.9f, "a crushed front");
        return car;
    }

    static void ReadBack(CrumpleCar car)
    {
        Expect(Api.CarDraw(car, CrumpleSkinning.Cpu).PaintSize > 0, "marked paint");
        Expect(Api.CarReadPaint(car, Api.CarChangedPaint(car)[0]).Any(value => value != 0 && value != 128), "texels");
        var mesh = Api.CarDrawnMeshes(car)[0];
        var positions = new float[3 * mesh.VertexCount];
        Marshal.Copy(mesh.Positions, positions, 0, positions.Length);
        Expect(positions.All(value => Math.Abs(value) < 4) && positions.Any(value => value > 0.1f), "vertices");
        Expect(Api.Text(Api.ModelPart(model, 0).Name) == "body", "the shell's name");

        var door = Enumerable.Range(0, 64).First(part => Api.ModelPart(model, part).Kind == CrumplePartKind.Door);
        Api.CarAct(car, CrumpleAction.DetachPart, door);
        for (var tick = 0; tick < 5; ++tick) Api.WorldStep(car.World);
        var loose = Api.CarTakePart(car, door);
        Expect(loose.HullCount >= 4 && loose.HullM[0].Y > 0.1f, "a door's hull");
    }

    static CrumpleWorld Yard()
    {
        var def = Api.DefaultJoltDef();
        def.World.Conventions = unity;
        var world = Api.WorldCreateJolt(def);
        var ground = Api.DefaultPieceDef(world);
        ground.Shape.SizeM = new CrumpleVec3(50, 1, 50);
        ground.Pose.PositionM.Y = -0.5f;
        Api.LevelAdd(world, ground);
        return world;
    }

    static void Replicate(byte[] save, float front)
    {
        CrumpleWorld server = Yard(), client = Yard();
        var car = AddCar(server);
        Api.CarRestoreDamage(car, save);
        Api.ServerStart(server, Api.DefaultServerDef());
        Api.ClientStart(client, Api.DefaultClientDef(), new[] { model });
        for (var now = 0.0; now < 2; now += 1.0 / 60)
        {
            foreach (var world in new[] { server, client })
            {
                Api.WorldStep(world);
                Api.ReplicationUpdate(world, now);
            }
            foreach (var sent in Api.ReplicationDatagrams(client)) Api.ServerReceive(server, 1, sent.Bytes.ToArray(), now);
            foreach (var sent in Api.ReplicationDatagrams(server)) Api.ClientReceive(client, sent.Bytes.ToArray(), now);
        }
        var copy = Api.ClientLocalCar(client, car.Number);
        Expect(Math.Abs(Api.CarStatus(copy).Health.Front - front) < 0.01f, "the saved wreck on the client");
    }

    // Every function that starts with an id, given none.
    static void RefuseStaleIds()
    {
        var ids = new[] { typeof(CrumpleWorld), typeof(CrumpleCar), typeof(CrumpleModel) };
        var functions = typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static)
            .Where(method => method.GetParameters().Take(1).Any(first => ids.Contains(first.ParameterType))).ToList();
        Expect(functions.Count > 100, "most functions to take an id");
        foreach (var function in functions)
        {
            var arguments = function.GetParameters().Select(parameter => Blank(parameter.ParameterType)).ToArray();
            Expect((CrumpleResult)function.Invoke(null, arguments) == CrumpleResult.StaleId, function.Name + " to refuse");
        }
    }

    static object Blank(Type type)
    {
        if (type.IsByRef) type = type.GetElementType();
        if (type == typeof(CrumpleConventions)) return unity;
        return type == typeof(string) ? "" : type.IsValueType ? Activator.CreateInstance(type) : null;
    }

    static void Main(string[] arguments)
    {
        model = Api.ModelLoad(arguments[0]);
        using (var pins = new CrumplePins())
        {
            var asked = 0;
            var def = Api.DefaultDamageOnlyDef();
            def.World.Conventions = unity;
            var wreck = HitTheWall(Api.WorldCreateDamageOnly(def));
            Console.WriteLine(Api.WorldHash(wreck.World).ToString("x16"));
            Replicate(Api.CarEncodeDamage(wreck).ToArray(), Api.CarStatus(wreck).Health.Front);

            def.GroundUnder = pins.Callback<CrumpleGroundCallback>((IntPtr user, ref CrumpleVec3 point) => 0 * ++asked);
            GC.Collect();
            var second = HitTheWall(Api.WorldCreateDamageOnly(def));
            ReadBack(second);
            Expect(asked > 0, "to be asked for the ground");
            Api.WorldDestroy(second.World);
        }
        RefuseStaleIds();

        string logged = null;
        Api.SetLog((user, level, message) => logged = message);
        GC.Collect();
        try
        {
            Api.ModelLoad("fehlt-ä.crumple");
            Expect(false, "an exception");
        }
        catch (CrumpleException error)
        {
            Expect(error.Result == CrumpleResult.Refused && error.Message.Contains("fehlt-ä"), "the file's name");
            Expect(logged == error.Message, "the log to hear it");
        }
    }
}
