// Plays animation.glb with nothing but what three.js does for any glTF.
import * as three from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export interface Seen {
    position: number[]; // of the first car
    length_m: number; // of its shell, along its own axis
    wheel_turn: number[];
    hidden: string[];
    parts_off: string[];
}

export interface Player {
    duration_s: number;
    /** Plays on to that time, draws it, and tells what is there. */
    playTo(time_s: number): Seen;
}

declare global {
    var player: Player | undefined;
}

const { scene, animations } = await new GLTFLoader().loadAsync('animation.glb');
const [clip] = animations;
const car = scene.getObjectByName('car_0');
const shell = car?.getObjectByName('body');
const wheel = car?.children.find((child) => child.name.includes('wheel'));
if (!clip || !car || !shell || !wheel) throw new Error('The file lacks a clip, a car, its shell or a wheel.');

const renderer = new three.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(innerWidth, innerHeight);
renderer.setClearColor(0xb8cce0);
document.body.append(renderer.domElement);
const sun = new three.DirectionalLight(0xffffff, 2.5);
sun.position.set(-2, 3, -1);
scene.add(sun, new three.HemisphereLight(0xffffff, 0x606060, 2));
const camera = new three.PerspectiveCamera(35, innerWidth / innerHeight, 0.5, 500);

const mixer = new three.AnimationMixer(scene);
const action = mixer.clipAction(clip).setLoop(three.LoopOnce, 1).play();
action.clampWhenFinished = true;

function lengthOf(object: three.Object3D): number {
    const box = new three.Box3();
    const vertex = new three.Vector3();
    object.traverse((child) => {
        if (!(child instanceof three.Mesh)) return;
        const mesh = child as three.Mesh;
        const { count } = mesh.geometry.getAttribute('position');
        for (let at = 0; at < count; ++at) box.expandByPoint(mesh.getVertexPosition(at, vertex));
    });
    return box.max.z - box.min.z;
}

globalThis.player = {
    duration_s: clip.duration,
    playTo(time_s) {
        mixer.update(time_s - mixer.time);
        camera.position.set(-6.5, 3, -0.5).add(car.position);
        camera.lookAt(new three.Vector3(0, 0.6, 0.3).add(car.position));
        renderer.render(scene, camera);
        const named = (test: (child: three.Object3D) => boolean) => car.children.filter(test).map(({ name }) => name);
        return {
            position: car.position.toArray(),
            length_m: lengthOf(shell),
            wheel_turn: wheel.quaternion.toArray(),
            hidden: named((child) => child.scale.length() === 0),
            parts_off: named((child) => !child.name.includes('wheel') && child.position.length() > 0.1),
        };
    },
};
