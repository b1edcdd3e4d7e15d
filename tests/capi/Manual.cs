// The sample of docs/c-api.md.
using System;
using System.IO;
using Crumple;

static class Manual
{
    static void Main()
    {
        var def = Api.DefaultDamageOnlyDef();
        def.World.Conventions = Api.DefaultConventions(CrumpleEngine.Unity);
        var world = Api.WorldCreateDamageOnly(def);
        var carDef = Api.DefaultCarDef();
        carDef.Model = Api.ModelDecode(File.ReadAllBytes("sedan.crumple"));
        var car = Api.CarAdd(world, carDef);

        Api.CarAct(car, CrumpleAction.DetachPart, 1);

        Api.WorldStep(world);
        foreach (var happened in Api.WorldEvents(world)) Console.WriteLine(happened.Type);
    }
}
